import type { Limits, RunBrief, RunModel } from "../runtime/events";
import { PLANNERS } from "../runtime/planners";
import type { CreateRun } from "./api";
import { Refusal } from "./refusal";

const HOW_TO_ADD_A_MODEL = "Start RunLens with RUNLENS_MODEL, OPENAI_BASE_URL and OPENAI_API_KEY set.";

export type Choice = Pick<RunBrief, "planner" | "model" | "cheapModel" | "notes">;

/** Decides which planner and models new work gets. */
export class ModelChoice {
  constructor(readonly defaultModel: RunModel | null) {}

  async choose(request: Pick<CreateRun, "goal" | "planner" | "model">): Promise<Choice> {
    const { defaultModel } = this;
    if (request.model && request.model.provider !== defaultModel?.provider) {
      const advice = defaultModel ? `Choose from: ${defaultModel.provider}.` : HOW_TO_ADD_A_MODEL;
      throw new Refusal(
        "unknown_provider",
        `No model provider "${request.model.provider}" is configured. ${advice}`,
      );
    }
    const model = defaultModel && { ...defaultModel, ...request.model };
    const planner = request.planner ?? (model && request.goal ? "stepwise" : "workflow");
    if (PLANNERS[planner].usesModel && !model) {
      throw new Refusal("model_required", `The ${planner} planner needs a model. ${HOW_TO_ADD_A_MODEL}`);
    }
    return { planner, model, cheapModel: null, notes: [] };
  }
}

/** A limit that could not be enforced is refused. */
export function requirePrices({ maxCost }: Limits, { model, cheapModel }: RunBrief): void {
  const unpriced = [model, cheapModel].find((each) => each && !each.prices);
  if (maxCost === undefined || !unpriced) return;
  throw new Refusal(
    "invalid_request",
    `limits.maxCost needs prices, and none were configured for ${unpriced.name}.`,
  );
}
