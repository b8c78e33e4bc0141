import { parseArgs } from "node:util";
import { z } from "zod";
import { runFaults } from "./fault-run";
import { printReport } from "./report";

const { values } = parseArgs({ options: { faults: { type: "string" }, seed: { type: "string" } } });
const whole = z.coerce.number().int().min(1);
const options = z.object({ faults: whole.default(200), seed: whole.default(1) }).parse(values);

const stop = new AbortController();
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => stop.abort());

const outcome = await runFaults({ ...options, signal: stop.signal, say: (line) => console.error(line) });
printReport(options.seed, outcome);
process.exit(outcome.verdicts.some(({ violations }) => violations.length > 0) ? 1 : 0);
