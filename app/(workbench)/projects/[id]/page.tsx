import type { Metadata } from "next";
import { pageActor } from "@/app/_server/page";
import { ProjectViews } from "@/components/projects/project-views";

export const metadata: Metadata = { title: "Project" };

export default async function ProjectPage() {
  return <ProjectViews projectId={(await pageActor("view")).projectId} />;
}
