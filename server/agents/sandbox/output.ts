import { finished } from "node:stream/promises";
import type { CommandResult } from "../../runtime/contract";
import type { Confined } from "./sandbox";

const KEPT_AT_EACH_END = 32 * 1024;

/** Gives a program its input and waits for its end. */
export async function resultOf(program: Confined, stdin?: string | Uint8Array): Promise<CommandResult> {
  const started = performance.now();
  let start = Buffer.alloc(0);
  let end = Buffer.alloc(0);
  let total = 0;
  const streams = [program.stdout, program.stderr].map((stream) =>
    stream.on("data", (chunk: Buffer) => {
      total += chunk.length;
      const room = KEPT_AT_EACH_END - start.length;
      if (room > 0) start = Buffer.concat([start, chunk.subarray(0, room)]);
      end = Buffer.concat([end, chunk.subarray(room)]).subarray(-KEPT_AT_EACH_END);
    }),
  );
  program.stdin.end(stdin);
  const [ending] = await Promise.all([program.ended, ...streams.map((stream) => finished(stream))]);
  const left = total - start.length - end.length;
  const gap = Buffer.from(left > 0 ? `\n(${left} bytes are left out here.)\n` : "");
  // Postgres stores no NUL in text.
  const output = Buffer.concat([start, gap, end]).toString().replaceAll("\0", "\uFFFD");
  return { ...ending, output, durationMs: Math.round(performance.now() - started) };
}
