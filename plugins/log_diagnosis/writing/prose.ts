import { escapeMarkdown } from "@/server/runtime/contract";
import type { Account, Analysis } from "../analysis";
import { filled, PLACEHOLDER, PLACEHOLDERS, valueFor } from "./placeholders";

const QUOTED = /`([^`]+)`|"([^"]+)"|“([^“”]+)”/g;
// Markdown would make a link of these.
const ADDRESS = /(?<!\S)(?=\S*(?::\/\/|www\.|@))\S+/g;

/** A code span, in which nothing is markup. */
export function code(text: string): string {
  const flat = text.replace(/\s+/g, " ").trim() || "(blank)";
  const longest = (flat.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const fence = "`".repeat(longest + 1);
  return longest === 0 ? `${fence}${flat}${fence}` : `${fence} ${flat} ${fence}`;
}

/** A model's prose as inert Markdown, with its figures filled in. */
export function proseMarkdown(prose: string, analysis: Analysis): string {
  const plain = (text: string) =>
    text
      .split(new RegExp(`(${ADDRESS.source})`))
      .map((part, at) => (at % 2 ? ` ${code(part)} ` : escapeMarkdown(part)));
  return filled(prose, analysis)
    .split(/`([^`]+)`/)
    .flatMap((part, at) => (at % 2 ? ` ${code(part)} ` : plain(part)))
    .join("")
    .replace(/ {2,}/g, " ")
    .replace(/` (?=[.,;:)](?:\s|$))/g, "`")
    .trim()
    .replace(/^([-+=])|^(\d+)([.)] )/, (_, mark, number, stop) =>
      mark ? `\\${mark}` : `${number}\\${stop}`,
    );
}

const numbersIn = (text: string) =>
  (text.match(/\w(?:\w|[-.,:/](?=\w))*/g) ?? []).filter((word) => /\d/.test(word));

/** What a model wrote that the log does not bear out: a figure of its own, or words that it did not copy. */
export function proseFaults(account: Account, analysis: Analysis): string[] {
  const { summary, evidence, nextSteps } = account;
  const cited = analysis.citations.map(({ text }) => text);
  const quotable = [...cited, ...analysis.patterns.map(({ template }) => template)];
  const ids = [...analysis.patterns, ...analysis.bursts].map(({ id }) => id);
  // A name or a port may be given without its neighbours, but a time's minutes are not a figure.
  const parts = cited
    .flatMap(numbersIn)
    .flatMap((word) => (/^[\d:.,TZ/-]+$/.test(word) ? word : [word, ...word.split(/[:/]/)]));
  const known = new Set([...parts, ...ids]);

  return [summary, ...evidence.map(({ shows }) => shows), ...nextSteps].flatMap((prose) => {
    const own = prose.replace(PLACEHOLDER, " ");
    const unquoted = own.replace(QUOTED, " ");
    return [
      ...[...prose.matchAll(PLACEHOLDER)]
        .filter(([, name = ""]) => valueFor(name, analysis) === undefined)
        .map(([whole]) => `${whole} names nothing. Use ${PLACEHOLDERS}.`),
      ...[...own.matchAll(QUOTED)]
        .filter(([whole]) => !quotable.some((text) => text.includes(whole.slice(1, -1))))
        .map(
          ([whole]) =>
            `${whole} is in no cited line or pattern. Copy it exactly, or drop the quotation marks.`,
        ),
      ...(unquoted.match(/\blines? #?\d+/gi) ?? []).map(
        (words) => `Cite "${words}" as evidence, and name it as in {L120}.`,
      ),
      ...numbersIn(unquoted.replace(/\blines? #?\d+/gi, " "))
        .filter((word) => !known.has(word))
        .map((word) => `${word} is in no cited line. Leave it out, or use ${PLACEHOLDERS}.`),
    ];
  });
}
