import { isDeepStrictEqual } from "node:util";
import semver from "semver";
import { z } from "zod";
import { briefFor, requestBehind } from "../../runtime/brief";
import type { Plugin } from "../../runtime/contract";
import type { RunBrief } from "../../runtime/events";
import { PLANNERS } from "../../runtime/planners";
import type { Registry } from "../../runtime/registry";
import type { RunState } from "../../runtime/state";
import { type Catalog, parseInput } from "../catalog";
import { type Choice, type ModelChoice, modelUseOf, requirePrices } from "../model-choice";
import { isRefusal, Refusal } from "../refusal";
import type { ForkRun } from "../shapes/forks";
import { notesOn, withPresets } from "../skills";
import { notesOnEffect } from "./notes";

export interface BriefParts {
  registry: Registry;
  catalog: Catalog;
  modelChoice: ModelChoice;
}

/** What `original` was asked, with the request's changes, in today's prompts and tools. Its planner and grants stay. */
export async function forkBrief(
  { registry, catalog, modelChoice }: BriefParts,
  original: RunBrief,
  forkPoint: RunState,
  request: ForkRun,
): Promise<RunBrief> {
  const plugin = pluginOf(original, registry);
  const { usesModel } = PLANNERS[original.planner];
  const skill = catalog.skill(plugin, request.skill ?? undefined);
  const own = skill ? ownInput(original, plugin, catalog) : original.input;
  const input = parseInput(plugin, withPresets(skill, own));
  const choice = await chooseModel(modelChoice, plugin, { ...original, input }, request);
  const asked = requestBehind(original);
  const brief = briefFor({
    ...asked,
    ...choice,
    plugin,
    input,
    goal: request.goal || original.goal || (usesModel && skill?.goal) || null,
    skill: skill ?? asked.skill,
    limits: { ...original.limits, ...request.limits },
    // A question can only look.
    sharedTools: original.parent ? [] : registry.sharedTools,
  });
  requirePrices(brief.limits, brief);
  const notes = [
    ...choice.notes,
    ...(skill ? notesOn(skill, own, usesModel) : []),
    ...notesOnEffect(request, brief, forkPoint),
  ];
  return { ...brief, notes };
}

function pluginOf({ plugin: { name, version } }: RunBrief, registry: Registry): Plugin {
  const plugin = registry.find(name);
  if (plugin && semver.satisfies(plugin.version, `^${version}`)) return plugin;
  throw new Refusal(
    "not_forkable",
    `The run began on ${name} ${version}, and nothing compatible is installed now. Start a new run.`,
  );
}

/** The options that a person set, which no skill overrides: those that are neither a default nor the run's skill's. */
function ownInput({ input, skill }: RunBrief, plugin: Plugin, catalog: Catalog): RunBrief["input"] {
  const fields = plugin.input instanceof z.ZodObject ? plugin.input.shape : {};
  let presets: RunBrief["input"] = {};
  try {
    presets = catalog.skill(plugin, skill?.name)?.presets ?? {};
  } catch (error) {
    if (!isRefusal(error)) throw error;
  }
  return Object.fromEntries(
    Object.entries(input).filter(
      ([name, value]) => !isDeepStrictEqual(value, fields[name]?.safeParse(presets[name]).data),
    ),
  );
}

/** Text goes only to the model that the request names, or that the run had: never to the default unasked. */
async function chooseModel(
  modelChoice: ModelChoice,
  plugin: Plugin,
  { planner, input, model: earlier, cheapModel }: RunBrief,
  request: ForkRun,
): Promise<Choice> {
  const model = request.model ?? earlier;
  if (!model) return { planner, model: null, cheapModel: null, notes: [] };
  const choice = await modelChoice.choose({ planner, model }, modelUseOf(plugin, input));
  if (choice.planner !== planner) {
    throw new Refusal(
      "model_required",
      "Today's budget is spent, and this run's steps are chosen by a model. Fork it after midnight UTC.",
    );
  }
  return request.model || cheapModel ? choice : { ...choice, cheapModel: null };
}
