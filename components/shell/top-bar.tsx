"use client";
import Link from "next/link";
import { usePathname } from "next/navigation";
import { InboxCount } from "@/components/inbox/inbox-count";
import { buttonClass } from "@/components/ui/button";
import { Logo } from "./logo";
import { AccountMenu, ThemeMenu } from "./menus";

const PAGES = [
  { href: "/", title: "New run" },
  { href: "/runs", title: "Runs" },
  { href: "/inbox", title: "Inbox" },
  { href: "/notes", title: "Notes" },
  { href: "/evaluations", title: "Evaluations" },
  { href: "/settings", title: "Settings" },
];

export function TopBar() {
  const section = `/${usePathname().split("/")[1]}`;
  return (
    <header className="border-b bg-surface print:hidden">
      <a
        href="#main"
        className={buttonClass({ className: "fixed top-2 left-2 z-30 not-focus:-translate-y-16" })}
      >
        Skip to content
      </a>
      <div className="mx-auto flex h-12 max-w-360 items-center px-4 sm:px-6">
        <Link href="/" className="mr-3 rounded-md sm:mr-6">
          <Logo />
        </Link>
        <nav aria-label="Main" className="mr-auto flex sm:gap-1">
          {PAGES.map(({ href, title }) => (
            <Link
              key={href}
              href={href}
              aria-current={href === section ? "page" : undefined}
              className={buttonClass({
                variant: "quiet",
                className: "aria-[current]:bg-subtle aria-[current]:text-ink",
              })}
            >
              {title}
              {href === "/inbox" && <InboxCount />}
            </Link>
          ))}
        </nav>
        <ThemeMenu />
        <AccountMenu />
      </div>
    </header>
  );
}
