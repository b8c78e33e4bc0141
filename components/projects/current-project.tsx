"use client";
import { useQuery } from "@tanstack/react-query";
import { usePathname, useSearchParams } from "next/navigation";
import { createContext, type ReactNode, use, useEffect, useLayoutEffect, useState } from "react";
import { getJson, setTabProject } from "@/components/api/client";
import { QueryProvider } from "@/components/api/query-provider";
import { updateUrl } from "@/components/ui/use-url-state";
import { may, namedBy, type Permission, type Role } from "@/server/workbench/shapes/access";
import type { ProjectInfo } from "@/server/workbench/shapes/people";
import { rememberProject } from "./remembered";

interface Projects {
  projects: ProjectInfo[];
  /** The one that this tab is in. */
  projectId: string;
  /** Undefined if they are not a member of it. */
  project: ProjectInfo | undefined;
  userId: string;
  standing: { role: Role | null; isOwner: boolean };
  /** A page's address, with the project in it for someone who has several. */
  addressOf(path: string): string;
  switchTo(id: string): void;
}

const Context = createContext<Projects | null>(null);

export function useProjects(): Projects {
  const projects = use(Context);
  if (!projects) throw new Error("This belongs inside <CurrentProject>.");
  return projects;
}

/** Only to hide what would be refused: the server decides. */
export function useMay(permission: Permission): boolean {
  return may(useProjects().standing, permission);
}

export function IfMay(props: { permission: Permission; otherwise?: ReactNode; children: ReactNode }) {
  return useMay(props.permission) ? props.children : props.otherwise;
}

/** Around something from another of their projects, so that it offers what their role there allows. */
export function WithRoleIn({ id, children }: { id: string; children: ReactNode }) {
  const outer = useProjects();
  const role = outer.projects.find((project) => project.id === id)?.role ?? null;
  return <Context value={{ ...outer, standing: { ...outer.standing, role } }}>{children}</Context>;
}

interface CurrentProjectProps {
  user: { id: string; isOwner: boolean };
  projects: ProjectInfo[];
  /** Where the tab starts, unless its address says otherwise. */
  start: string;
  children: ReactNode;
}

/** Holds the tab's project. A change starts everything below afresh, so that nothing is carried from one to the next. */
export function CurrentProject({ start, ...props }: CurrentProjectProps) {
  const [pathname, asked] = [usePathname(), useSearchParams().get("project")];
  const [held, switchTo] = useState(start);
  const id = (!namedBy(pathname) && asked) || held;
  if (id !== held) switchTo(id);
  return (
    <QueryProvider key={id}>
      <OneProject {...props} id={id} switchTo={switchTo} />
    </QueryProvider>
  );
}

function OneProject({
  id,
  user,
  projects: known,
  switchTo,
  children,
}: Omit<CurrentProjectProps, "start"> & Pick<Projects, "switchTo"> & { id: string }) {
  // Before any request, since those are sent from later effects.
  useLayoutEffect(() => setTabProject(id), [id]);
  const { data: projects } = useQuery({
    queryKey: ["projects"],
    queryFn: async () => (await getJson<{ projects: ProjectInfo[] }>("/api/projects")).projects,
    initialData: known,
  });
  const project = projects.find((candidate) => candidate.id === id);
  const hasChoice = project !== undefined && projects.length > 1;
  useFindAgain(hasChoice ? id : undefined);
  const value: Projects = {
    projects,
    projectId: id,
    project,
    userId: user.id,
    standing: { role: project?.role ?? null, isOwner: user.isOwner },
    addressOf: (path) => (hasChoice ? `${path}?project=${id}` : path),
    switchTo,
  };
  return <Context value={value}>{children}</Context>;
}

/** So that a reload, a copied address and a link opened in a new tab all stay in the project. */
function useFindAgain(id: string | undefined) {
  const [pathname, asked] = [usePathname(), useSearchParams().get("project")];
  useEffect(() => {
    if (!id || asked || namedBy(pathname)) return;
    // Next takes over the history in an effect that runs after this one.
    const timer = setTimeout(() => updateUrl({ project: id }));
    return () => clearTimeout(timer);
  }, [id, asked, pathname]);
  useEffect(() => {
    if (!id) return;
    const remember = () => rememberProject(id);
    remember();
    window.addEventListener("focus", remember);
    return () => window.removeEventListener("focus", remember);
  }, [id]);
}

/** Around a page about one thing, such as a run: moves the tab to the project that holds it. */
export function InProject({ id, children }: { id: string; children: ReactNode }) {
  const { projectId, switchTo } = useProjects();
  useLayoutEffect(() => switchTo(id), [id, switchTo]);
  return projectId === id && children;
}
