import { useQuery, useQueryClient } from "@tanstack/react-query";
import { getJson, post } from "@/components/api/client";
import type { RequirementDetail } from "@/server/workbench/shapes/delivery";
import { requirementHref } from "./words";

const MOVING_MS = 1000;
const WAITING_MS = 2000;

export const requirementPath = (id: string, under = "") => `/api${requirementHref(id)}${under}`;

export function useRequirement(id: string) {
  return useQuery({
    queryKey: ["requirement", id],
    queryFn: () => getJson<RequirementDetail>(requirementPath(id)),
    // What waits for a person may be moved by someone else.
    refetchInterval: ({ state: { data } }) =>
      data?.state !== "done" &&
      (["employee", "runlens"].includes(data?.waitsFor?.from ?? "") ? MOVING_MS : WAITING_MS),
    // Whoever comes back from a review must not be offered that review again.
    gcTime: 0,
  });
}

/** Posts to a path below the requirement, which is then read again, after a refusal too: it may have moved on. */
export function useOrder(id: string) {
  const client = useQueryClient();
  return (under: string, body?: unknown) =>
    post(requirementPath(id, under), body).finally(() =>
      client.invalidateQueries({ queryKey: ["requirement", id] }),
    );
}
