// The peer harness is not part of RunLens. docs/runtime-benchmarks.md says what it does.
import { execFile } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { z } from "zod";
import { freePort } from "@/e2e/testing/postgres-cluster";
import { WORK_FOLDER } from "../data";

const execute = promisify(execFile);

/** Runs one mode of the harness, and gives its row for each runtime. */
export type Measure = <Row>(mode: string, rounds: number, row: z.ZodType<Row>) => Promise<Map<string, Row>>;

/** Works on a copy of the harness that also knows RunLens, with a Postgres of its own. */
export async function withHarness<Result>(
  { folder, node, runtimes }: { folder: string; node: string; runtimes: string[] },
  work: (measure: Measure) => Promise<Result>,
): Promise<Result> {
  if (!fs.existsSync(path.join(folder, "runtimes.mjs")))
    throw new Error(`${folder} is not the peer harness: it has no runtimes.mjs.`);
  const copy = fs.mkdtempSync(path.join(tmpdir(), "runlens-peers-"));
  // As root, the harness starts Postgres as another user, who must be able to pass through.
  fs.chmodSync(copy, 0o711);
  const env = {
    ...process.env,
    PATH: path.dirname(node) + path.delimiter + process.env.PATH,
    PGPORT: String(await freePort()),
    PGDIR: path.join(copy, "postgres"),
  };
  const inCopy = (program: string, ...args: string[]) => execute(program, args, { cwd: copy, env });
  try {
    copyWithRunLens(folder, copy);
    const installed = path.join(folder, "node_modules");
    if (fs.existsSync(installed)) fs.symlinkSync(installed, path.join(copy, "node_modules"));
    else await inCopy("npm", "ci", "--ignore-scripts", "--no-audit");
    // This fails if something else has taken the port.
    await inCopy("sh", "pg.sh", "start");
    return await work(async (mode, rounds, row) => {
      await inCopy(node, "bench.mjs", mode, String(rounds), runtimes.join());
      const lines = fs.readFileSync(path.join(copy, "results", `${mode}.jsonl`), "utf8");
      const rows = lines.trim().split("\n");
      return new Map(
        rows.map((line) => JSON.parse(line)).map((each) => [z.string().parse(each.name), row.parse(each)]),
      );
    }).finally(() => inCopy("sh", "pg.sh", "stop"));
  } finally {
    fs.rmSync(copy, { recursive: true, force: true });
  }
}

function copyWithRunLens(folder: string, copy: string): void {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const name = entry.name === "runtimes.mjs" ? "peers.mjs" : entry.name;
    if (entry.isFile()) fs.copyFileSync(path.join(folder, entry.name), path.join(copy, name));
  }
  const bundle = JSON.stringify(pathToFileURL(path.join(WORK_FOLDER, "peer-adapter.mjs")).href);
  const home = JSON.stringify(path.join(copy, "home"));
  fs.writeFileSync(
    path.join(copy, "runtimes.mjs"),
    `import peers from "./peers.mjs";
export default { ...peers, runlens: async (harness) => (await import(${bundle})).adapter(harness, ${home}) };`,
  );
}
