import { fromPayload } from "../payloads";
import type { RunBlobs } from "../ports";
import type { HistoryEntry, RunState } from "../state";
import { describeFindings } from "../verify";
import { WORK_SO_FAR } from "./shapes";

/** What an outside agent is told next. One that `resumes` its session needs only what has happened since. */
export async function nextMessage(state: RunState, blobs: RunBlobs, resumes: boolean): Promise<string> {
  const { brief, history, files, agent } = state;
  const tell = (entries: HistoryEntry[]) => Promise.all(entries.map((entry) => wordsFor(entry, blobs)));
  const heard = agent.last?.heard ?? 0;
  if (resumes)
    return join(await tell(history.slice(heard).filter(isNewsTo(agent)))) || "Go on with the task.";

  // A fault that it was mending when it stopped to ask still stands.
  const lastFault = history.findLastIndex(({ kind }) => kind !== "result");
  const handedIn = agent.last?.asks === null && (await fromPayload(agent.last.message, blobs));
  return join([
    ...brief.prompt.map(({ text }) => text),
    files.get(WORK_SO_FAR)?.size ? "The files already hold the work so far. Go on from there." : "",
    handedIn ? `Your last message was:\n\n${handedIn}` : "",
    ...(await tell(history.slice(Math.max(lastFault, 0)).filter(isNewsTo(agent)))),
  ]);
}

const join = (parts: string[]) => parts.filter(Boolean).join("\n\n");

/** That its work was taken in says nothing, once the checks have refused it. */
function isNewsTo({ last }: RunState["agent"]) {
  return ({ kind }: HistoryEntry) => kind !== "result" || last?.asks !== null;
}

async function wordsFor(entry: HistoryEntry, blobs: RunBlobs): Promise<string> {
  const again = "Mend this, and then give your whole last message again.";
  if (entry.kind === "result") return fromPayload(entry.output, blobs);
  if (entry.kind === "error") return `Your work was not accepted. ${entry.error.message}\n${again}`;
  if (entry.kind === "findings") return `Your work failed its checks.\n${describeFindings(entry)}\n${again}`;
  return "";
}
