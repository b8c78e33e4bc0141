// What a worker's own settings let it do, in words. Processes should have the same, but one may have been missed.
import { LRUCache } from "lru-cache";
import type { RunBrief } from "../runtime/events";
import type { Database } from "../store/database";
import { FLAGS } from "../store/queue";
import { liveWorkers } from "../store/roster";
import type { Resources } from "./resources";

const DECLINED_MS = 5000;

const providerAt = (name: string, hostname: string) => `the provider ${name} at ${hostname}`;
const tool = (name: string) => `the tool ${name}`;
const repository = (name: string) => `the repository ${name}`;
const runtime = (id: string) => `the agent runtime ${id}`;

export class Abilities {
  readonly own: string[];
  private readonly leftToOthers = new LRUCache<string, true>({ max: 100, ttl: DECLINED_MS });

  constructor(
    private readonly db: Database,
    { providers, registry, coding }: Resources,
  ) {
    this.own = [
      ...[...providers].flatMap(([name, { provider, hasKey }]) =>
        hasKey ? providerAt(name, provider.hostname) : [],
      ),
      ...registry.sharedTools.map(({ name }) => tool(name)),
      ...(coding?.runtimes.length
        ? [...coding.repositories.map(repository), ...coding.runtimes.map(runtime)]
        : []),
    ];
  }

  /** The flags of the jobs that it has lately found to be for others. */
  declinedFlags(): string[] {
    return [...this.leftToOthers.keys()].map((ability) => FLAGS.needs + ability);
  }

  /** What the run needs that only other workers have. If none has it, the run had better be taken and told so. */
  async onlyElsewhere({ model, cheapModel, grants, assignment }: RunBrief): Promise<string | undefined> {
    const isOutside = assignment && assignment.runtime !== "native";
    const models = (isOutside ? [] : [model, cheapModel]).flatMap((each) =>
      each ? providerAt(each.provider, each.hostname) : [],
    );
    const ofTask = assignment ? [repository(assignment.repository), runtime(assignment.runtime)] : [];
    const lacked = [...models, ...ofTask, ...grants.map(tool)].filter((need) => !this.own.includes(need));
    if (lacked.length === 0) return undefined;
    const others = await liveWorkers(this.db.pool);
    const need = lacked.find((each) => others.some(({ abilities }) => abilities?.includes(each)));
    if (need) this.leftToOthers.set(need, true);
    return need;
  }
}
