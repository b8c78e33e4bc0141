import { stringify } from "csv-stringify/sync";
import { runPlugin } from "@/server/runtime/testing/run-plugin";
import { feedbackLens } from "..";
import { readLines } from "./lines";

export const fileOf = (text: string, name = "feedback.csv") => ({ name, bytes: Buffer.from(text) });

export function parsed(documents) {
  return {
    analysis: JSON.parse(documents["feedback_analysis.json"]),
    backlog: JSON.parse(documents["product_backlog.json"]),
    lines: readLines(documents["feedback_rows.csv"]),
    report: documents["report.md"],
  };
}

export async function analyse(text: string, input = {}) {
  const outcome = await runPlugin(feedbackLens, fileOf(text), input);
  if (outcome.status !== "succeeded") throw new Error(JSON.stringify(outcome.error));
  return { ...outcome, ...parsed(outcome.documents) };
}

/** Model-written reviews of an invented bicycle-hire app, by what each is about. */
export const REVIEWS = {
  unlock: [
    "The bike won't unlock after I scan it.",
    "Lovely idea, but the bike does not unlock half of the time",
    "Could not unlock a bike this morning. Write to kit@example.com or ring +44 20 7946 0958.",
    "Bike fails to unlock, so I walked",
    "I can't unlock any bike since Tuesday",
    "Scanned three times and the bike didn't unlock",
  ],
  map: [
    "The map crashes when I zoom",
    "Map crashes on iOS 17 every time",
    "Zooming the map makes it crash.",
    "Opening the map crashes my phone",
  ],
  receipts: [
    "Please add monthly receipts",
    "I wish I could download receipts for expenses",
    "It would be great to have receipts by email",
  ],
  saddles: [
    "Love the comfortable saddles",
    "Great comfortable saddles!",
    "The saddles are comfortable and nice",
    "Really comfortable saddles, thanks",
  ],
  nothing: ["good app", "Goooood", "👍👍", "worst app ever", "amzing", "very nice"],
  stray: ['=HYPERLINK("http://example.com") the bell is broken', ""],
};

const RATINGS = { unlock: 1, map: 2, receipts: 4, saddles: 5, nothing: 5, stray: 3 };
const entries = Object.entries(REVIEWS).flatMap(([topic, texts]) => texts.map((text) => ({ topic, text })));

export const BIKES = stringify([
  ["date", "author", "rating", "review"],
  ...entries.map(({ topic, text }, index) => [
    `2025-03-${String(index + 1).padStart(2, "0")}`,
    `rider_${index}`,
    RATINGS[topic],
    text,
  ]),
]);

export const rowsAbout = (wanted: string) =>
  entries.flatMap(({ topic }, index) => (topic === wanted ? index + 2 : []));
