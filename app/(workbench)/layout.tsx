import type { ReactNode } from "react";
import { pageActor } from "@/app/_server/page";
import { TopBar } from "@/components/shell/top-bar";

export default async function WorkbenchLayout({ children }: { children: ReactNode }) {
  await pageActor("signed_in");
  return (
    <>
      <TopBar />
      <main id="main" className="mx-auto max-w-360 px-4 pt-6 pb-12 sm:px-6 print:p-0">
        {children}
      </main>
    </>
  );
}
