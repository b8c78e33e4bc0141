import { briefFor } from "../runtime/brief";
import type { PlannerName, RunBrief } from "../runtime/events";
import { sha256 } from "../runtime/hash";
import { PLANNERS } from "../runtime/planners";
import type { Store } from "../store";
import { isUniqueViolation } from "../store/database";
import { wakeRun } from "../store/queue";
import type { Actor } from "./access";
import type { CreateRun } from "./api";
import { type Catalog, parseInput } from "./catalog";
import type { Files } from "./files";
import { Refusal } from "./refusal";

const HOW_TO_ADD_A_MODEL = "Start RunLens with RUNLENS_MODEL, OPENAI_BASE_URL and OPENAI_API_KEY set.";

/** Turns a request into a queued run. */
export class Launcher {
  constructor(
    private readonly parts: {
      store: Store;
      catalog: Catalog;
      files: Files;
      defaultModel: RunBrief["model"];
      enqueue: boolean;
    },
  ) {}

  /** Sent again with the same key, the same request gives the same run. */
  async start(
    actor: Actor,
    request: CreateRun,
    idempotencyKey: string | null,
  ): Promise<{ id: string; status: string }> {
    const { store, catalog, files } = this.parts;
    const plugin = catalog.plugin(request.plugin);
    const input = parseInput(plugin, request.input);
    const file = typeof input.file === "string" ? await files.get(actor, input.file) : null;
    const goal = request.goal || null;
    const brief = briefFor({
      plugin,
      input,
      goal,
      source: file?.source ?? null,
      skill: catalog.skill(plugin, request.skill ?? plugin.defaultSkill),
      limits: request.limits ?? {},
      ...this.choosePlanner(request),
    });
    const { projectId, userId: authorId } = actor;
    const requestHash = sha256(JSON.stringify({ ...request, input }));
    const row = { projectId, authorId, fileId: file?.id, plugin: plugin.name, planner: brief.planner, goal };

    try {
      return await store.prisma.$transaction(async (tx) => {
        const run = await tx.run.create({
          data: {
            ...row,
            idempotencyKey,
            requestHash,
            blobs: { create: file ? [{ blobId: file.blob.id }] : [] },
          },
        });
        await store.journal.appendWithin(tx, run, { type: "run.created", data: brief });
        if (this.parts.enqueue) await wakeRun(tx, run.id);
        return { id: run.id, status: run.status };
      });
    } catch (error) {
      if (idempotencyKey === null || !isUniqueViolation(error)) throw error;
      const first = await store.prisma.run.findFirstOrThrow({ where: { projectId, idempotencyKey } });
      if (first.requestHash === requestHash) return { id: first.id, status: first.status };
      throw new Refusal(
        "idempotency_conflict",
        "This Idempotency-Key was used for a different request. Use a new key.",
      );
    }
  }

  private choosePlanner(request: CreateRun): Pick<RunBrief, "planner" | "model"> {
    const { defaultModel } = this.parts;
    if (request.model && request.model.provider !== defaultModel?.provider) {
      const advice = defaultModel ? `Choose from: ${defaultModel.provider}.` : HOW_TO_ADD_A_MODEL;
      throw new Refusal(
        "unknown_provider",
        `No model provider "${request.model.provider}" is configured. ${advice}`,
      );
    }
    const model = defaultModel && { ...defaultModel, ...request.model };
    const planner: PlannerName = request.planner ?? (model && request.goal ? "stepwise" : "workflow");
    if (PLANNERS[planner].usesModel && !model) {
      throw new Refusal("model_required", `The ${planner} planner needs a model. ${HOW_TO_ADD_A_MODEL}`);
    }
    return { planner, model };
  }
}
