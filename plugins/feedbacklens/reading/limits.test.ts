import fc from "fast-check";
import { describe, expect, it, onTestFinished } from "vitest";
import { cases } from "@/e2e/testing/seed";
import { InputError } from "@/server/runtime/contract";
import { readRows } from ".";
import { LIMITS } from "./limits";
import { read } from "./testing/read";

describe("refusals", () => {
  it.each(
    [
      ["", /is empty/],
      ["id,review\n", /header but no rows/],
      [",,\n,,\n", /has no rows/],
      ["id,amount\n1,20\n2,30\n", /No column .* looks like written feedback/],
      ['[{"text": "No lights"}]', /JSON/],
      [`id,text\n1,${"word ".repeat(LIMITS.cellCharacters / 4)}`, /Row 2 has a cell of more than/],
      [`text${",x".repeat(LIMITS.columns)}\n`.repeat(2), /more than 5,000 columns/],
    ].map(([text, message]) => ({ text, message })),
  )("refuses with $message", async ({ text, message }) => {
    await expect(read(text)).rejects.toThrow(
      expect.objectContaining({ code: new InputError().code, message: expect.stringMatching(message) }),
    );
  });

  it("takes as many rows as the limit, and refuses one more", async () => {
    // Lowered, since a million rows take seconds, but still past the head that is read first.
    const { rows } = LIMITS;
    onTestFinished(() => void Object.assign(LIMITS, { rows }));
    LIMITS.rows = 21_000;
    const full = `text\n${"Bad\n".repeat(LIMITS.rows)}`;
    expect((await read(full)).rows).toHaveLength(21_000);
    await expect(read(`${full}Bad\n`)).rejects.toThrow(
      expect.objectContaining({
        code: new InputError().code,
        message: expect.stringContaining("more than 21,000 rows"),
      }),
    );
  });

  it("refuses an endless row or quotation, and a file past the size limit", async () => {
    await expect(read(`id,text\n1,${"word ".repeat(1_000_000)}`)).rejects.toThrow(
      "Row 2 is longer than 4 MB",
    );
    await expect(read(`id,text\n1,"${"word\n".repeat(1_000_000)}`)).rejects.toThrow(
      "Row 2 opens a quotation",
    );
    const source = { name: "big.csv", sha256: "", bytes: new Uint8Array(LIMITS.megabytes * 2 ** 20 + 1) };
    await expect(readRows(source, {})).rejects.toThrow("more than 256 MB");
  });

  it("reads any text, or refuses it with a reason", async () => {
    const unit = fc.constantFrom(
      ...',;\t"\n\r 1',
      "text",
      "date",
      "3/4/25",
      "Total",
      "No lights",
      "慢",
      "sep=",
    );
    await fc.assert(
      fc.asyncProperty(fc.string({ unit, maxLength: 40 }), async (text) => {
        await read(`\uFEFF${text}`).catch((error) => expect(error).toBeInstanceOf(InputError));
      }),
      { seed: 1, numRuns: cases(150) },
    );
  });
});
