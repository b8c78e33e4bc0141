import { useEmployees } from "@/components/employees/use-employees";
import { IfMay, useProjects } from "@/components/projects/current-project";
import { NoRepositories } from "@/components/settings/repositories";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";

/** What must still be set up before a task can be done in this project, if anything. */
export function SetUp({ repositories }: { repositories: string[] }) {
  const list = useEmployees().data;
  const { addressOf, standing } = useProjects();
  const all = useEmployees(standing.isOwner ? "all" : "project").data;
  if (!list || !all) return null;
  if (all.choices?.repositories.length === 0) return <NoRepositories />;
  const isStaffed = list.employees.some(
    (employee) => !employee.isRetired && employee.repositories.some((name) => repositories.includes(name)),
  );
  if (isStaffed) return null;
  return (
    <Notice
      tone="warning"
      title="No employee can work on this project’s code yet"
      action={
        <IfMay permission="own">
          <ButtonLink href={addressOf("/employees")}>Set up an employee</ButtonLink>
        </IfMay>
      }
    >
      Designs and changes are drafted by a digital employee, which needs this project and a repository.{" "}
      {!standing.isOwner && "Ask the owner of this RunLens to set one up."}
    </Notice>
  );
}
