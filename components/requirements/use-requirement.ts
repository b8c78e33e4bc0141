import { useQuery, useQueryClient } from "@tanstack/react-query";
import { getJson, post } from "@/components/api/client";
import type { RequirementDetail, RequirementSummary } from "@/server/workbench/shapes/delivery";
import { requirementHref } from "./words";

const MOVING_MS = 1000;
const WAITING_MS = 5000;

export const requirementPath = (id: string, under = "") => `/api${requirementHref(id)}${under}`;

/** How soon to look again. What waits for a person may be moved by someone else. */
export function pollMs(requirements: RequirementSummary[] = []): number {
  const isMoving = requirements.some(({ waitsFor }) =>
    ["employee", "runlens"].includes(waitsFor?.from ?? ""),
  );
  return isMoving ? MOVING_MS : WAITING_MS;
}

export function useRequirement(id: string) {
  return useQuery({
    queryKey: ["requirement", id],
    queryFn: () => getJson<RequirementDetail>(requirementPath(id)),
    refetchInterval: ({ state: { data } }) => pollMs(data && [data]),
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
