import { getJson, runPath } from "@/components/api/client";
import type { PluginInfo, RunDetail } from "@/server/workbench/api";
import type { Input } from "./fields";

/** What the form starts from when it is opened with `?from=RUN_ID&changes=JSON`. */
export interface EarlierRun {
  plugin: string;
  file: { id: string; name: string } | undefined;
  options: Input;
  /** The fields that the link names, which the user has come to change. */
  named: string[];
  goal: string;
  skill: string | null;
}

export async function loadEarlierRun(id: string, changes: string | null, plugins: PluginInfo[]) {
  const run = await getJson<RunDetail>(runPath(id));
  return startingFrom(run, changes, plugins.find(({ name }) => name === run.plugin)?.inputSchema ?? {});
}

export function startingFrom(
  run: Pick<RunDetail, "plugin" | "input" | "fileName" | "goal" | "skill">,
  changes: string | null,
  { properties = {} }: PluginInfo["inputSchema"],
): EarlierRun {
  const changed = parseChanges(changes);
  // A run's input has its defaults filled in, and those are no choices of the user's. A change to null unsets.
  const options = Object.entries({ ...run.input, ...changed }).filter(([name, value]) => {
    const schema = Object.hasOwn(properties, name) && properties[name];
    return name !== "file" && typeof schema === "object" && value !== null && value !== schema.default;
  });
  const { file } = run.input;
  return {
    plugin: run.plugin,
    file: typeof file === "string" ? { id: file, name: run.fileName ?? "The run’s file" } : undefined,
    options: Object.fromEntries(options),
    named: Object.keys(changed),
    goal: run.goal ?? "",
    skill: run.skill,
  };
}

function parseChanges(changes: string | null): object {
  try {
    const parsed: unknown = JSON.parse(changes ?? "{}");
    if (typeof parsed === "object" && parsed !== null && !Array.isArray(parsed)) return parsed;
  } catch {
    // Said below.
  }
  throw new Error("The changes in this link are damaged. Go back to the run, and follow the link again.");
}
