import type { Metadata } from "next";
import { pageActor } from "@/app/_server/page";
import { ProjectSettings } from "@/components/projects/project-settings";

export const metadata: Metadata = { title: "Project settings" };

export default async function ProjectSettingsPage() {
  await pageActor("administer");
  return <ProjectSettings />;
}
