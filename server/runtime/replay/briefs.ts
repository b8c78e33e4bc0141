import { briefFor, requestBehind } from "../brief";
import type { Plugin } from "../contract";
import type { RunBrief } from "../events";
import type { Skill } from "../skills/load";
import { contrastValues, type Mismatch, named } from "./contrast";

/** Holds a brief against the one that today's code makes of the same request. `skill` replaces the recorded text. */
export function rebuiltBriefMismatch(
  recorded: RunBrief,
  plugin: Plugin,
  skill: Skill | undefined,
): Mismatch | undefined {
  const asked = requestBehind(recorded);
  const now = briefFor({ ...asked, plugin, input: inputNow(recorded, plugin), skill: skill ?? asked.skill });
  const tools = recorded.tools.filter(({ name }) => !recorded.sharedTools?.includes(name));
  return briefMismatch({ ...recorded, tools }, now);
}

/** With the defaults of any options that are new. */
export function inputNow({ input }: RunBrief, plugin: Plugin): RunBrief["input"] {
  return Object(plugin.input.parse(input));
}

export function briefMismatch(recorded: RunBrief, now: RunBrief): Mismatch | undefined {
  const [before, after] = [partsOf(recorded), partsOf(now)];
  for (const what of new Set([...before.keys(), ...after.keys()])) {
    const found = named(what, contrastValues(before.get(what), after.get(what)));
    if (found) return found;
  }
  const order = ({ prompt, tools }: RunBrief) => [
    ...prompt.map(({ origin }) => origin),
    ...tools.map(({ name }) => name),
  ];
  return named("the order of the prompts and tools", contrastValues(order(recorded), order(now)));
}

function partsOf({ prompt, tools, skill, plan, documents, model, limits }: RunBrief) {
  return new Map<string, unknown>([
    ...prompt.map(({ origin, text }) => [`the prompt "${origin}"`, text] as const),
    ...tools.map(({ name, ...tool }) => [`the tool ${name}`, tool] as const),
    ["the skill's files", skill?.files],
    ["the plan", plan],
    ["the list of documents", documents],
    ["the model", model?.name],
    // A child's share of the time depends on the clock.
    ["the limits", { ...limits, timeoutMs: undefined }],
  ]);
}
