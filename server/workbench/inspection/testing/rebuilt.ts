import { describeRequest, rebuild } from "../rebuild";
import { RunIndex } from "../run-index";

/** Every request of a `memoryRun`, rebuilt once its whole journal has been folded. */
export function rebuiltRequests(run, id = "run") {
  const events = run.journals.get(id);
  const sources = [new RunIndex().add(events).requests, run.runtime.blobsOf(id)] as const;
  return Promise.all(
    events
      .filter(({ type }) => type === "model.started" || type === "question.started")
      .map(async (event) => ({
        event,
        ...(await rebuild(event, ...sources)),
        describe: () => describeRequest(event, ...sources),
      })),
  );
}
