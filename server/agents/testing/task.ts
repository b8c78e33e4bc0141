import { onTestFinished } from "vitest";
import { codeChange } from "@/plugins/code_change";
import { techDesign } from "@/plugins/tech_design";
import { configOf } from "../../config/testing/config-of";
import { providersOf } from "../../models/providers";
import { memoryRun } from "../../runtime/testing/memory-runtime";
import { createAgents } from "..";
import { type CodingModel, type CodingTask, startCodingModel } from "./coding-model";
import { testRepository } from "./repository";

export const RIGHT = "echo $(($1 * $2))\n";
export const SUMMARY = "Totals are now multiplied.\n\n## Remaining risks\n\nNone.";

const SHOP = {
  "total.sh": "echo $(($1 + $2))\n",
  "check.sh": 'total=$(sh total.sh 3 4); echo "The total is $total"; test "$total" = 12\n',
};

export interface Provider {
  runtime: string;
  /** The sections of the configuration file that put it on this model. */
  sections(model: CodingModel): object;
  /** Makes the provider `remote`, with a runner connected. */
  remote?(config): Promise<any>;
}

/** A task in a small repository, routed to this provider, with all real but the model and the store. Not yet advanced. */
export async function taskOn(
  { runtime, sections, remote }: Provider,
  steps: CodingTask["steps"],
  { readOnly = false, files = {}, limits = {} } = {},
) {
  const model = await startCodingModel({ steps });
  onTestFinished(model.stop);
  const { url } = testRepository({ ...SHOP, ...files });
  const config = configOf(
    {
      ...sections(model),
      repositories: { shop: { url, check: "sh check.sh", hosts: ["packages.invalid"] } },
    },
    model.env,
  );
  const agents = createAgents(config, await remote?.(config));

  const plugin = readOnly ? techDesign : codeChange;
  const { needs, canUse } = plugin.coding;
  const allowed = ["read_code", "write_code", "run_commands", "network"];
  const routed = await agents.route({ needs, canUse, allowed, runtime, needsPrices: true } as any);
  if (routed.ok === false) throw new Error(routed.message);
  const listing = await agents.repositories.listing("shop");
  const run = memoryRun({
    plugin,
    limits,
    planner: runtime === "native" ? "stepwise" : "agent",
    model: routed.model,
    source: { name: "shop.json", bytes: Buffer.from(JSON.stringify(listing)) },
    input: {
      ...{ kind: "bug", title: "Totals are wrong", description: "They are added.", quotes: [], requests: [] },
      design: readOnly ? null : "Multiply them.",
    },
    assignment: {
      ...{
        target: { kind: "requirement", id: "r" },
        employee: { id: "e", name: "Fixer", duty: "Fix bugs." },
      },
      ...{ taskType: plugin.name, repository: "shop", commit: listing.commit, required: needs },
      ...{ runtime, capabilities: routed.capabilities, routing: routed.routing },
    },
    withWorkplace: agents.withWorkplace,
  });
  for (const [name, { provider }] of providersOf(config.models)) run.runtime.providers.set(name, provider);

  const all = (type: string): any[] =>
    run.events.filter((event) => event.type === type).map(({ data }) => data);
  return {
    ...run,
    model,
    config,
    status: (await agents.runtimes()).find(({ id }) => id === runtime),
    /** The data of each event of a type. */
    all,
    error: () => all("run.failed").at(-1)?.error,
  };
}
