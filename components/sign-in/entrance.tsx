import type { ReactNode } from "react";
import { Logo } from "@/components/shell/logo";

/** The frame of the pages that come before signing in. */
export function Entrance({
  title,
  lead,
  children,
}: {
  title: string;
  lead?: ReactNode;
  children: ReactNode;
}) {
  return (
    <main className="mx-auto flex min-h-dvh max-w-md flex-col items-center justify-center gap-6 px-4 pt-6 pb-16">
      <Logo />
      <div className="card w-full space-y-4 p-6 shadow-xs [&_code]:text-ink [&_code]:text-xs">
        <div>
          <h1 className="font-semibold text-lg">{title}</h1>
          {lead && <p className="mt-1 text-ink-soft">{lead}</p>}
        </div>
        {children}
      </div>
    </main>
  );
}
