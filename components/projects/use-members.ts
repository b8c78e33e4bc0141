import { useQuery } from "@tanstack/react-query";
import { getJson } from "@/components/api/client";
import type { MemberInfo } from "@/server/workbench/shapes/people";
import { useProjects } from "./current-project";

export function useMembers() {
  const { projectId } = useProjects();
  return useQuery({
    queryKey: ["members"],
    queryFn: () => getJson<{ members: MemberInfo[] }>(`/api/projects/${projectId}/members`),
  });
}
