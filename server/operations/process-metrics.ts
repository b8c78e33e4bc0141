// What this process has done since it started. No label's values come from a request.
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import { version } from "@/package.json";
import { faults } from "../log";
import { ModelError, type ModelProvider } from "../runtime/ports";
import type { Tokens } from "../runtime/shapes";

const registry = new Registry();
const registers = [registry];

export const METRICS_TYPE = registry.contentType;

export const runsEnded = new Counter({
  name: "runlens_runs_ended_total",
  help: "Runs that ended in this worker's hands.",
  labelNames: ["status"],
  registers,
});
export const takeovers = new Counter({
  name: "runlens_takeovers_total",
  help: "Runs that this worker took over from one that never let them go.",
  registers,
});
const faultsLogged = new Counter({
  name: "runlens_faults_total",
  help: "Faults in the log, with their repeats.",
  registers,
});
const modelCalls = new Counter({
  name: "runlens_model_calls_total",
  help: "Requests to models, retries included.",
  labelNames: ["provider", "outcome"],
  registers,
});
const modelTokens = new Counter({
  name: "runlens_model_tokens_total",
  help: "Tokens as the provider counted them.",
  labelNames: ["provider", "kind"],
  registers,
});
const modelSeconds = new Histogram({
  name: "runlens_model_call_seconds",
  help: "How long requests to models took.",
  labelNames: ["provider"],
  buckets: [0.5, 1, 2.5, 5, 10, 30, 60, 120, 300],
  registers,
});

new Gauge({ name: "runlens_build_info", help: "Its version.", labelNames: ["version"], registers }).set(
  { version },
  1,
);

// A series that appears only with its first event hides that event from `rate`.
for (const status of ["succeeded", "failed", "timed_out"]) runsEnded.inc({ status }, 0);
faults.on("fault", () => faultsLogged.inc());

let gauged: { runsHeld: number } | undefined;
new Gauge({
  name: "runlens_runs_held",
  help: "Runs that this worker holds.",
  registers,
  collect() {
    this.set(gauged?.runsHeld ?? 0);
  },
});

/** Names this process's worker, which is asked at each scrape. */
export function gaugeWorker(worker: { runsHeld: number }): void {
  gauged = worker;
}

let watchesNode = false;

export function processMetrics(): Promise<string> {
  // From the first scrape, since timing the event loop wakes an idle process a hundred times a second.
  if (!watchesNode) {
    collectDefaultMetrics({ register: registry });
    // Gauges with a counter's name, which Prometheus's linter refuses. Each repeats a sum of another.
    for (const kind of ["handles", "requests", "resources"])
      registry.removeSingleMetric(`nodejs_active_${kind}_total`);
  }
  watchesNode = true;
  return registry.metrics();
}

/** The same provider, with its calls counted under its configured name. */
export function metered(provider: string, inner: ModelProvider): ModelProvider {
  for (const outcome of ["answered", "failed", "stopped"]) modelCalls.inc({ provider, outcome }, 0);
  const count = (outcome: string, usage: Tokens | null) => {
    modelCalls.inc({ provider, outcome });
    if (!usage) return;
    for (const kind of ["input", "cached", "output", "reasoning"] as const)
      modelTokens.inc({ provider, kind }, Math.max(0, usage[`${kind}Tokens`]));
  };
  return {
    ...inner,
    async complete(request, signal, ...rest) {
      const stopTimer = modelSeconds.startTimer({ provider });
      try {
        const reply = await inner.complete(request, signal, ...rest);
        count("answered", reply.usage);
        return reply;
      } catch (error) {
        count(signal.aborted ? "stopped" : "failed", error instanceof ModelError ? error.usage : null);
        throw error;
      } finally {
        stopTimer();
      }
    },
  };
}
