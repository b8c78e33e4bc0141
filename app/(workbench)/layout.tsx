import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { isSignedIn } from "@/app/_server/session";
import { TopBar } from "@/components/shell/top-bar";

export default async function WorkbenchLayout({ children }: { children: ReactNode }) {
  if (!(await isSignedIn())) redirect("/sign-in");
  return (
    <>
      <TopBar />
      <main id="main" className="mx-auto max-w-360 px-4 pt-6 pb-12 sm:px-6 print:p-0">
        {children}
      </main>
    </>
  );
}
