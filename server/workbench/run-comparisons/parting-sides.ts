import type { Payload } from "../../runtime/events";
import { fromPayload } from "../../runtime/payloads";
import type { Store } from "../../store";
import type { Pair, PartingSide } from "../shapes/run-comparisons";
import { aroundFirstDifference } from "./excerpts";
import { workOf } from "./work";

/** Longer JSON is shown as it is, since laying it out would hold up the server. */
const LONGEST_LAID_OUT = 200_000;

/** What each run did at these events, to be read side by side. */
export async function partingSides(
  store: Store,
  ids: Pair<string>,
  seqs: Pair<number | undefined>,
): Promise<Pair<PartingSide | null>> {
  const [a, b] = await Promise.all([sideAt(store, ids.a, seqs.a), sideAt(store, ids.b, seqs.b)]);
  const texts = aroundFirstDifference({ a: a?.text ?? "", b: b?.text ?? "" });
  return { a: a && { ...a, text: texts.a }, b: b && { ...b, text: texts.b } };
}

async function sideAt(store: Store, runId: string, seq: number | undefined): Promise<PartingSide | null> {
  const [event] = seq === undefined ? [] : await store.journal.read(runId, seq - 1, 1);
  const work = event && workOf(event);
  if (!event || !work) return null;
  const read = async (payload: Payload) => laidOut(await fromPayload(payload, store.blobs.ofRun(runId)));
  const texts = await Promise.all([...work.parts, work.remark ?? ""].map(read));
  return { seq: event.seq, type: event.type, title: work.title, text: texts.filter(Boolean).join("\n") };
}

function laidOut(text: string): string {
  if (text.length > LONGEST_LAID_OUT || !/^[[{]/.test(text)) return text;
  try {
    return JSON.stringify(JSON.parse(text), null, 2);
  } catch {
    return text;
  }
}
