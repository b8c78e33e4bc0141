import { containing } from "../../store/database";
import type { Prisma } from "../../store/generated/client";
import { addDays, startsOf } from "../shapes/days";
import { type ListRuns, NO_MODEL } from "../shapes/run-list";

// A shorter word, such as "bad", would be found in many ids by chance.
const PART_OF_ID = /^[\da-f-]{6,36}$/;

export function runsMatching(projectId: string, filter: Omit<ListRuns, "limit">): Prisma.RunWhereInput {
  const { plugin, planner, author, errorCode, status, review, model, search, parent, role, cursor } = filter;
  const { from, to, timeZone = "UTC", failedTool, failedCheck, minDurationMs } = filter;
  const startOf = (day: string | undefined) => day && startsOf([day], timeZone)[0];
  const hasFault = (kind: string, name: string) => ({ faults: { some: { projectId, kind, name } } });

  const all: Prisma.RunWhereInput[] = [
    { projectId, plugin, planner, authorId: author, errorCode, status: { in: status }, id: { lt: cursor } },
    { createdAt: { gte: startOf(from), lt: startOf(to && addDays(to, 1)) } },
    { durationMs: { gte: minDurationMs } },
  ];
  if (parent) all.push({ parentId: parent });
  else if (role !== "any") all.push({ role: null });
  if (review)
    all.push({ role: null, status: "succeeded", reviewState: review === "pending" ? null : review });
  if (model) all.push(model === NO_MODEL ? { model: null } : { OR: [{ model }, { cheapModel: model }] });
  if (failedTool) all.push(hasFault("tool", failedTool));
  if (failedCheck) all.push(hasFault("check", failedCheck));
  if (search) all.push(mentioning(search.toLowerCase()));
  return { AND: all };
}

function mentioning(words: string): Prisma.RunWhereInput {
  const part = { contains: containing(words).contains };
  return {
    OR: [{ searchText: part }, { errorText: part }, ...(PART_OF_ID.test(words) ? [{ id: part }] : [])],
  };
}
