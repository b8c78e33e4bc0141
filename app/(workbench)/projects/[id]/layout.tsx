import type { ReactNode } from "react";
import { pageActor } from "@/app/_server/page";
import { InProject } from "@/components/projects/current-project";
import { ProjectFrame } from "@/components/projects/project-frame";

export default async function ProjectLayout({ children }: { children: ReactNode }) {
  return (
    <InProject id={(await pageActor("view")).projectId}>
      <ProjectFrame>{children}</ProjectFrame>
    </InProject>
  );
}
