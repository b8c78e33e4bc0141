import { NOTE_ORIGIN } from "../../runtime/brief-shape";
import type { BlobRef, RunBrief, RunModel } from "../../runtime/events";
import { PLANNERS } from "../../runtime/planners";
import { idOf } from "../../runtime/state";
import type { GivenDifference, Pair } from "../shapes/run-comparisons";
import { aroundFirstDifference } from "./excerpts";

type Given = [name: string, value: string | null | undefined];

/** These parts of a prompt only restate what has a line of its own. */
const RESTATED = new Set(["goal", "input", "planner"]);

export function givenDifferences(briefs: Pair<RunBrief>): GivenDifference[] {
  // A run with another skill, or with no conversation, has other texts throughout, which is no further news.
  const sameSkill = briefs.a.skill?.name === briefs.b.skill?.name;
  const bothConverse = [briefs.a, briefs.b].every(({ planner }) => PLANNERS[planner].usesModel);
  const givenTo = (brief: RunBrief, other: RunBrief) =>
    new Map([
      ...settingsOf(brief),
      ...promptOf(brief, (origin) =>
        origin.startsWith("skill:")
          ? bothConverse && sameSkill
          : bothConverse || origin.startsWith(NOTE_ORIGIN),
      ),
      ...(sameSkill ? skillFilesOf(brief) : []),
      ...(bothConverse ? toolsOf(brief, other) : []),
    ]);
  const [inA, inB] = [givenTo(briefs.a, briefs.b), givenTo(briefs.b, briefs.a)];
  return [...new Set([...inA.keys(), ...inB.keys()])].flatMap((name) => {
    const [a, b] = [inA.get(name) ?? "", inB.get(name) ?? ""];
    if (a === b) return [];
    const shown = aroundFirstDifference({ a, b });
    return { name, a: shown.a || null, b: shown.b || null };
  });
}

export const fingerprintOf = ({ size, sha256 }: BlobRef) =>
  `${size.toLocaleString("en")} bytes, SHA-256 ${sha256.slice(0, 12)}`;

function settingsOf(brief: RunBrief): Given[] {
  const { plugin, source, goal, planner, model, cheapModel, skill, grants, unattended, files } = brief;
  const { file: _uploadId, ...input } = brief.input;
  return [
    ["Plugin", `${plugin.name} ${plugin.version}`],
    ["File", source && `${source.name} (${fingerprintOf(source)})`],
    ["Goal", goal],
    ["Planner", planner],
    ["Model", model && describeModel(model)],
    ["Cheap model", cheapModel && describeModel(cheapModel)],
    ["Skill", skill?.name],
    ...Object.entries(input).map(([name, value]): Given => [`Input: ${name}`, JSON.stringify(value)]),
    ["May ask to use", grants.toSorted().join(", ")],
    ["Waits for a person", unattended ? "Never" : "If it needs to"],
    ...files.map((file): Given => [`Starting file: ${file.path}`, fingerprintOf(file)]),
  ];
}

function describeModel(model: RunModel): string {
  const { hostname, contextTokens, maxOutputTokens } = model;
  return [
    `${idOf(model)} at ${hostname}`,
    contextTokens && `context of ${contextTokens.toLocaleString("en")} tokens`,
    maxOutputTokens && `replies of ${maxOutputTokens.toLocaleString("en")} tokens`,
  ]
    .filter(Boolean)
    .join(", ");
}

function promptOf({ prompt, callPrompts = {} }: RunBrief, isCompared: (origin: string) => boolean): Given[] {
  const parts = prompt.filter(({ origin }) => !RESTATED.has(origin) && isCompared(origin));
  return [
    // A request's text takes the place of the plugin's with the same id.
    ...parts.map(({ origin, text }): Given => [`Prompt: ${origin.replace(/^(plugin|request):/, "")}`, text]),
    ...Object.entries(callPrompts).map(([id, text]): Given => [`Prompt: ${id}`, text]),
  ];
}

function skillFilesOf({ skill }: RunBrief): Given[] {
  return Object.entries(skill?.files ?? {}).map(([path, text]) => [`Skill file: ${path}`, text]);
}

function toolsOf({ tools }: RunBrief, other: RunBrief): Given[] {
  const isShared = ({ name }: { name: string }) => other.tools.some((tool) => tool.name === name);
  const own = tools.filter((tool) => !isShared(tool)).map(({ name }) => name);
  return [
    ["Tools that the other lacks", own.join(", ")],
    ...tools
      .filter(isShared)
      .map(
        (tool): Given => [`Tool: ${tool.name}`, `${tool.description}\n${JSON.stringify(tool.parameters)}`],
      ),
  ];
}
