"use client";
import { FolderX } from "lucide-react";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/states";
import { useProjects } from "./current-project";

export const OF_ONE_PROJECT = [
  "/",
  "/runs",
  "/requirements",
  "/employees",
  "/dashboard",
  "/notes",
  "/evaluations",
];

/** In place of a page that shows the tab's project, for someone who is not in it. */
export function NeedsProject({ children }: { children: ReactNode }) {
  const { project } = useProjects();
  return OF_ONE_PROJECT.includes(usePathname()) && !project ? <NotAMember /> : children;
}

export function NotAMember() {
  const hasOthers = useProjects().projects.length > 0;
  return (
    <EmptyState
      icon={FolderX}
      heading="h1"
      title={hasOthers ? "This is not one of your projects" : "You are not in any project"}
      action={hasOthers && <ButtonLink href="/projects">Go to your projects</ButtonLink>}
    >
      To join a project, ask one of its admins for an invitation link.
    </EmptyState>
  );
}
