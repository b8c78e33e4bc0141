import { cookies } from "next/headers";
import type { ReactNode } from "react";
import { pageActor, pageSubject } from "@/app/_server/page";
import { workbench } from "@/app/_server/workbench";
import { CurrentProject } from "@/components/projects/current-project";
import { NeedsProject } from "@/components/projects/needs-project";
import { PROJECT_COOKIE } from "@/components/projects/remembered";
import { TopBar } from "@/components/shell/top-bar";

export default async function WorkbenchLayout({ children }: { children: ReactNode }) {
  const { userId, isOwner, projectId } = await pageActor("signed_in");
  const projects = await workbench().projects.of(userId);
  const remembered = (await cookies()).get(PROJECT_COOKIE)?.value;
  const start = [(await pageSubject()) && projectId, remembered, projectId, projects[0]?.id].find((wanted) =>
    projects.some(({ id }) => id === wanted),
  );
  return (
    <CurrentProject user={{ id: userId, isOwner }} projects={projects} start={start ?? ""}>
      <TopBar />
      <main id="main" className="mx-auto max-w-360 px-4 pt-6 pb-12 sm:px-6 print:p-0">
        <NeedsProject>{children}</NeedsProject>
      </main>
    </CurrentProject>
  );
}
