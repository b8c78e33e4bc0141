import { expect, it } from "vitest";
import { hasPostgres } from "@/server/store/testing/postgres";
import { runFaults } from "./fault-run";
import { FAULTS } from "./faults";

it.skipIf(!hasPostgres)(
  "loses and repeats nothing through each kind of fault",
  { timeout: 480_000 },
  async ({ signal }) => {
    const lines: string[] = [];
    const seed = Number(process.env.TEST_SEED || 1);
    const { records, verdicts } = await runFaults({
      faults: FAULTS.length,
      seed,
      longestGapMs: 300,
      signal,
      say: (line) => lines.push(line),
    });

    expect(
      verdicts.flatMap(({ violations }) => violations),
      lines.join("\n"),
    ).toEqual([]);
    expect(records.faults.filter(({ hitWork }) => hitWork).length).toBeGreaterThan(FAULTS.length / 2);
  },
);
