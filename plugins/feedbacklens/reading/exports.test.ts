// Each exporter's layout, built from a description of it.
import { describe, expect, it } from "vitest";
import { among, boxes, csv, each, named, rider, said, stamp } from "./testing/invented";
import { read } from "./testing/read";
import { REVIEW_EXPORTS } from "./testing/review-exports";
import { SURVEY_AND_TICKET_EXPORTS } from "./testing/survey-exports";

describe.each([...REVIEW_EXPORTS, ...SURVEY_AND_TICKET_EXPORTS])(
  "$name",
  ({ file, roles, text = said, first = {} }) => {
    it("has its columns found and its rows read", async () => {
      const { source, rows } = await read(await file);
      const names = (columns) => (columns.some(Boolean) ? columns.map(({ name }) => name) : undefined);
      expect({
        text: names(source.textColumns),
        translations: names(source.translationColumns),
        segments: names(source.segmentColumns),
        ...Object.fromEntries(
          ["date", "rating", "customer", "version", "votes", "revenue", "authorType"].map((role) => [
            role,
            source[`${role}Column`]?.name,
          ]),
        ),
      }).toEqual(roles);
      expect(rows.map((row) => row.text)).toEqual(each.map(text));
      expect(rows[0]).toMatchObject({
        row: 2,
        date: roles.date ? "2025-03-05" : null,
        rating: roles.rating ? 1 : null,
        ...first,
      });
    });
  },
);

it("refuses a survey with no open question, and lists its columns", async () => {
  const agrees = among("I agree with this", "I do not agree with this");
  const file = csv(
    named({
      Timestamp: stamp,
      "Why do you ride?": boxes,
      "The bikes are better than before": agrees,
      "Your full name?": rider,
    }),
  );
  await expect(read(file)).rejects.toThrow(
    /No column of feedback.csv looks like .* A \(Timestamp\), B \(Why/,
  );
});
