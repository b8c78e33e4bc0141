import type { Limits, RunBrief } from "./events";
import { jsonSchemaOf } from "./json-schema";
import { DEFAULT_LIMITS } from "./limits";
import { PLANNERS } from "./planners";
import { assemblePrompt, type PromptRequest } from "./prompt";
import { denial } from "./tools/permission";
import { TODO_TOOL, todoTool } from "./tools/todos";

export interface BriefRequest extends PromptRequest, Pick<RunBrief, "planner" | "model"> {
  limits: Partial<Limits>;
}

/** The data of a run's first event. */
export function briefFor(request: BriefRequest): RunBrief {
  const { plugin, input, source, goal, planner, model } = request;
  const { usesModel } = PLANNERS[planner];
  const skill = request.skill && {
    name: request.skill.name,
    allowedTools: request.skill.allowedTools && [...request.skill.allowedTools, TODO_TOOL],
  };
  const tools = [...plugin.tools, ...(usesModel ? [todoTool(() => {})] : [])];
  return {
    plugin: { name: plugin.name, version: plugin.version },
    input,
    source,
    goal,
    planner,
    model: usesModel || plugin.usesModel?.(input) ? model : null,
    limits: { ...DEFAULT_LIMITS, ...request.limits },
    skill,
    prompt: usesModel ? assemblePrompt(request) : [],
    tools: tools
      .filter((tool) => !denial(tool, skill))
      .map(({ name, description, arguments: schema }) => ({
        name,
        description,
        parameters: jsonSchemaOf(schema),
      })),
    plan: plugin.plan.map(({ id, title, doneWhen }) => ({ id, title, doneWhen })),
    documents: plugin.documents.map(({ path, title, mediaType }) => ({ path, title, mediaType })),
  };
}
