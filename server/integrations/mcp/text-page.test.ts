import fc from "fast-check";
import { expect, it } from "vitest";
import { textPage } from "./text-page";

it("gives pages that add up to the text, however it is chunked", async () => {
  const sizes = [fc.integer({ min: 1, max: 30 }), fc.integer({ min: 4, max: 30 })] as const;
  const property = fc.asyncProperty(
    fc.string({ unit: "binary", maxLength: 40 }),
    ...sizes,
    async (text, chunk, most) => {
      const whole = Buffer.from(text);
      async function* chunks() {
        for (let at = 0; at < whole.length; at += chunk) yield whole.subarray(at, at + chunk);
      }
      let read = "";
      for (let offset = 0; offset !== null; ) {
        const page = await textPage(chunks(), offset, most);
        expect(Buffer.byteLength(page.text)).toBeLessThanOrEqual(most);
        read += page.text;
        offset = page.nextOffset;
      }
      expect(read).toBe(text);
    },
  );
  await fc.assert(property, { seed: 1 });
});
