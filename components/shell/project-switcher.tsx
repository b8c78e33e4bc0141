import { Check, ChevronsUpDown, Plus, UserPlus } from "lucide-react";
import { usePathname } from "next/navigation";
import { DropdownMenu } from "radix-ui";
import { IfMay, useProjects } from "@/components/projects/current-project";
import { OF_ONE_PROJECT } from "@/components/projects/needs-project";
import { Link } from "@/components/ui/link";
import { ITEM, Menu } from "@/components/ui/menu";

/** The same page in another project, or the nearest to it. */
function counterpart(pathname: string, projectId: string): string {
  const section = `/${pathname.split("/")[1]}`;
  if ([...OF_ONE_PROJECT, "/inbox"].includes(section)) return `${section}?project=${projectId}`;
  return `/projects/${projectId}`;
}

export function ProjectSwitcher() {
  const { project, projects } = useProjects();
  const pathname = usePathname();
  const home = project ? `/projects/${project.id}` : "/projects";
  return (
    <div className="flex min-w-0 flex-1 items-center lg:mr-3 lg:max-w-56 lg:flex-initial">
      <span aria-hidden className="mr-1.5 ml-3 h-5 shrink-0 rotate-12 border-line-strong border-l" />
      <Link
        href={home}
        aria-current={pathname.startsWith(home) ? "page" : undefined}
        className="truncate rounded-md px-2 py-1.5 font-medium hover:bg-subtle aria-[current]:bg-subtle"
      >
        {project?.name ?? "Projects"}
      </Link>
      {projects.length > 0 && (
        <Menu label="Switch project" icon={<ChevronsUpDown />} align="start">
          {projects.map(({ id, name }) => (
            <DropdownMenu.Item key={id} asChild className={ITEM}>
              <a href={counterpart(pathname, id)} aria-current={id === project?.id}>
                <span className="mr-auto truncate">{name}</span>
                {id === project?.id && <Check aria-hidden />}
              </a>
            </DropdownMenu.Item>
          ))}
          <DropdownMenu.Separator className="my-1 border-t last:hidden" />
          <IfMay permission="administer">
            <DropdownMenu.Item asChild className={ITEM}>
              <Link href={`${home}/members`}>
                <UserPlus aria-hidden />
                Invite someone
              </Link>
            </DropdownMenu.Item>
          </IfMay>
          <IfMay permission="own">
            <DropdownMenu.Item asChild className={ITEM}>
              <Link href="/projects">
                <Plus aria-hidden />
                New project
              </Link>
            </DropdownMenu.Item>
          </IfMay>
        </Menu>
      )}
    </div>
  );
}
