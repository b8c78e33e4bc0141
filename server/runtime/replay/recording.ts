import { setImmediate } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { RunEvent } from "../events";
import { fold } from "../fold";
import { conversationOf } from "../memory/conversation";
import { hashOf, requestTo, turnContent } from "../models/request";
import { PLANNERS } from "../planners";
import { toolsOffered } from "../planners/planner";
import type { RunBlobs } from "../ports";
import type { RunState } from "../state";

/** A run, as a bundle holds it. `childId` names one of its child runs. */
export interface Recording {
  events(childId?: string): Promise<RunEvent[]>;
  turns(childId?: string): Promise<SentTurn[]>;
  blob(sha256: string): Promise<Uint8Array>;
}

/**
 * The request of the turn that event `seq` started: the first `kept` messages of the one before, then `messages`.
 * The journal has only its hash, which cannot say where a later version's request differs.
 */
export const sentTurnSchema = z.object({
  seq: z.int(),
  kept: z.int().min(0),
  messages: z.array(z.unknown()),
  tools: z.array(z.string()),
});
export type SentTurn = z.infer<typeof sentTurnSchema>;

/** Leaves out any that this code can no longer rebuild to its hash. */
export async function* sentTurns(
  pages: AsyncIterable<RunEvent[]> | Iterable<RunEvent[]>,
  blobs: RunBlobs,
): AsyncGenerator<SentTurn> {
  let state: RunState | undefined;
  let before: unknown[] = [];
  for await (const page of pages) {
    for (const event of page) {
      state = fold([event], state);
      const { model, planner } = state.brief;
      if (event.type !== "model.started" || !model) continue;
      // Each turn hashes its whole conversation, and a server has others to answer meanwhile.
      await setImmediate();
      const content = turnContent(await conversationOf(state, blobs), toolsOffered(PLANNERS[planner], state));
      if (hashOf(requestTo(model, content, event.data.maxOutputTokens)) !== event.data.requestSha256)
        continue;
      const { messages, tools } = content;
      let kept = 0;
      while (kept < messages.length && isDeepStrictEqual(messages[kept], before[kept])) kept += 1;
      before = messages;
      yield { seq: event.seq, kept, messages: messages.slice(kept), tools: tools.map(({ name }) => name) };
    }
  }
}

export function requestAt(turns: SentTurn[], seq: number): Pick<SentTurn, "messages" | "tools"> | undefined {
  let messages: unknown[] = [];
  for (const turn of turns) {
    messages = [...messages.slice(0, turn.kept), ...turn.messages];
    if (turn.seq === seq) return { messages, tools: turn.tools };
  }
  return undefined;
}
