// ONNX Runtime lives in a child process. A worker thread that is ended in the middle of inference
// aborts its whole process, and the runtime's telemetry is turned off only by the process's environment.
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import type { InferenceSession } from "onnxruntime-node";
import pLimit from "p-limit";
import { z } from "zod";

const MOST_THREADS = 4;

// It ends when its channel closes, however that comes about, and leaves signals to its parent.
const PROGRAM = `
const { InferenceSession, Tensor } = require(process.argv[1]);
const sessions = {};
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});
process.on("disconnect", () => process.exit());
process.on("message", async ({ name, model, options, inputs }) => {
  try {
    if (model) sessions[name] = { session: await InferenceSession.create(model, options), feeds: {} };
    const { session, feeds } = sessions[name];
    for (const [key, { type, data, dims }] of Object.entries(inputs ?? {})) feeds[key] = new Tensor(type, data.slice(), dims);
    const outputs = Object.entries(inputs ? await session.run(feeds) : {});
    process.send({ outputs: Object.fromEntries(outputs.map(([key, { data }]) => [key, data])) });
  } catch (error) {
    process.send({ error: String(error) });
  }
});`;

const replySchema = z.union([z.object({ error: z.string() }), z.object({ outputs: z.unknown() })]);

const OPTIONS: InferenceSession.SessionOptions = {
  intraOpNumThreads: Math.min(availableParallelism(), MOST_THREADS),
  // Threads that spin while they wait would take the cores from the server and from other runs.
  extra: { session: { intra_op: { allow_spinning: "0" } } },
};

export type Inputs = Record<
  string,
  { type: "float32" | "int32" | "int64"; data: Float32Array | Int32Array | BigInt64Array; dims: number[] }
>;

export interface Runtime {
  /** Takes a model's path or bytes. An input that a run leaves out keeps the value that it last had. */
  load<Outputs>(
    name: string,
    model: string | Uint8Array,
    outputs: z.ZodType<Outputs>,
  ): Promise<(inputs: Inputs) => Promise<Outputs>>;
  close(): Promise<void>;
}

export function startRuntime(): Runtime {
  const library = createRequire(import.meta.url).resolve("onnxruntime-node");
  const child = spawn(process.execPath, ["--input-type=commonjs", "--eval", PROGRAM, library], {
    env: { ...process.env, ORT_DISABLE_TELEMETRY: "1" },
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    serialization: "advanced",
    windowsHide: true,
  });
  let answer: (reply: unknown) => void = () => {};
  let ending: { error: string } | undefined;
  const ended = new Promise<void>((resolve) => {
    const end = (cause: unknown) => {
      ending ??= { error: `ONNX Runtime ended (${cause}).` };
      answer(ending);
      resolve();
    };
    child.on("error", end).on("exit", (code, signal) => end(signal ?? `code ${code}`));
  });
  child.on("message", (reply) => answer(reply));

  const inTurn = pLimit(1);
  const ask = (request: object) =>
    inTurn(async () => {
      child.ref();
      const reply = replySchema.parse(
        ending ??
          (await new Promise((resolve) => {
            answer = resolve;
            child.send(request);
          })),
      );
      // While idle it keeps nobody from exiting.
      child.unref();
      child.channel?.unref();
      if ("error" in reply) throw new Error(reply.error);
      return reply.outputs;
    });

  return {
    async load(name, model, outputs) {
      await ask({ name, model, options: OPTIONS });
      return async (inputs) => outputs.parse(await ask({ name, inputs }));
    },
    close: () =>
      inTurn(() => {
        child.ref();
        child.kill("SIGKILL");
        return ended;
      }),
  };
}
