"use client";
import { usePathname } from "next/navigation";
import { InboxCount } from "@/components/inbox/inbox-count";
import { useProjects } from "@/components/projects/current-project";
import { buttonClass } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { may, type Permission } from "@/server/workbench/shapes/access";
import { Logo } from "./logo";
import { AccountMenu, ThemeMenu } from "./menus";
import { ProjectSwitcher } from "./project-switcher";

// A page that is fetched ahead holds no data, and can ask for that as soon as it is chosen.
const PAGES: { href: string; title: string; needs: Permission; isPrefetched?: true }[] = [
  { href: "/", title: "New run", needs: "contribute" },
  { href: "/runs", title: "Runs", needs: "view", isPrefetched: true },
  { href: "/dashboard", title: "Dashboard", needs: "view", isPrefetched: true },
  { href: "/inbox", title: "Inbox", needs: "signed_in" },
  { href: "/notes", title: "Notes", needs: "view" },
  { href: "/evaluations", title: "Evaluations", needs: "view" },
  { href: "/settings", title: "Settings", needs: "own" },
];

export function TopBar() {
  const section = `/${usePathname().split("/")[1]}`;
  const { standing, addressOf } = useProjects();
  return (
    <header className="border-b bg-surface print:hidden">
      <a
        href="#main"
        className={buttonClass({ className: "fixed top-2 left-2 z-30 not-focus:-translate-y-16" })}
      >
        Skip to content
      </a>
      <div className="mx-auto flex max-w-360 flex-wrap items-center py-2 px-4 sm:px-6">
        <Link href={addressOf("/")} className="shrink-0 rounded-md">
          <Logo />
        </Link>
        <ProjectSwitcher />
        <nav
          aria-label="Main"
          className="mr-auto flex flex-wrap max-lg:order-last max-lg:mt-1 max-lg:w-full sm:gap-1"
        >
          {PAGES.filter(({ needs }) => may(standing, needs)).map(({ href, title, isPrefetched }) => (
            <Link
              key={href}
              href={addressOf(href)}
              prefetch={isPrefetched}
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
