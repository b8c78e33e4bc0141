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
      <div className="mx-auto flex max-w-360 flex-wrap items-center py-2 px-4 sm:px-6">
        <Link href="/" className="mr-auto rounded-md md:mr-6">
          <Logo />
        </Link>
        <nav
          aria-label="Main"
          className="mr-auto flex flex-wrap max-md:order-last max-md:mt-1 max-md:w-full sm:gap-1"
        >
          {PAGES.map(({ href, title }) => (
            <Link
              key={href}
              href={href}
              aria-current={href === section ? "page" : undefined}
              className={buttonClass({
                variant: "quiet",
                className: "aria-[current]:bg-subtle aria-[current]:text-ink max-sm:grow max-sm:px-1",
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
