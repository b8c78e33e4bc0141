import { stringify } from "csv-stringify/sync";
import { beforeAll, expect, it, vi } from "vitest";
import { runPlugin } from "@/server/runtime/testing/run-plugin";
import { feedbackLens } from "..";
import { fileOf, parsed, REVIEWS } from "../testing/feedback";

beforeAll(() => void vi.stubEnv("RUNLENS_EMBEDDER", "off"));

const OTHERS = [...REVIEWS.map, ...REVIEWS.receipts, ...REVIEWS.saddles];

async function resultOf(texts: string[]) {
  const file = fileOf(stringify([["id", "review"], ...texts.map((text, id) => [id, text])]));
  const { status, documents } = await runPlugin(feedbackLens, file, {});
  expect(status).toBe("succeeded");
  const { analysis, report } = parsed(documents);
  return { analysis, report, published: report + JSON.stringify(analysis) };
}

it("finds, names and quotes a problem whose every sentence holds a long number", async () => {
  const orders = Array.from({ length: 40 }, (_, at) => `Order ${48210357 + at * 977} never arrived`);
  const grave = "Charged twice on card 4111 1111 1111 1111";
  const { analysis, report, published } = await resultOf([...OTHERS, ...orders, grave]);
  expect(analysis.themes).toContainEqual(expect.objectContaining({ name: "Never arrived", count: 40 }));
  expect(report).toContain("never arrived");
  expect(report).toContain("Charged twice on card");
  expect(published).not.toMatch(/Order \d|482\d{5} never|4111 1111/);
});

it("publishes a repeated signature only masked", async () => {
  const signed = OTHERS.map((text) => `${text}\nKit Smith, kit.smith@example.com, +44 20 7946 0958`);
  const { analysis, published } = await resultOf(signed);
  expect(analysis.boilerplate).toEqual(["Kit Smith, [email], [number]"]);
  expect(published).not.toMatch(/kit\.smith|7946 0958/);
});

it("takes no grave report and no burst from a mail's footer", async () => {
  const footer =
    "This message is meant for its addressee alone. Any unauthorized access to it, or copying of its contents by anyone else, is prohibited.";
  const { analysis } = await resultOf([...OTHERS.map((text) => `${text}\n${footer}`), ...OTHERS]);
  expect(analysis).toMatchObject({ boilerplate: [footer], grave: [], bursts: [] });
});
