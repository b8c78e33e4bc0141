import {
  ANSWER,
  BODY,
  DATE,
  NOT_FEEDBACK,
  PERSONAL,
  plainHeading,
  RATING,
  TITLE,
  TRANSLATION,
} from "./headings";
import { type Column, share } from "./table";
import { isValue, parseScore, wordCount } from "./values";

// A link, a printed object, an address, a token, or Jira's "date;account;comment".
const MACHINE_TEXT =
  /^(?:https?:\/\/\S+$|[[{]\s*["'{]|[^\s@]+@\S+$|(?=\D*\d)[\w:-]{16,}$|\d\d?\/\w+\/\d+ [^;]{1,12};[^;]*;)/;
const COMPANY_VOICE =
  /\bthanks?(?: you)?(?: so much)? for (?:your|the|reaching|contacting|sharing|letting|taking|telling)\b|\bwe(?:['’]re| are) (?:\w+ )?(?:sorry|glad)|\bwe apologi[sz]e|感谢您的|尊敬的|亲爱的(?:用户|顾客)/i;
const INVITES_COMMENT =
  /\b(?:improve|change|better|why|reason|anything else|tell us|describe|explain|like (?:most|least|best)|missing)\b|改进|原因/i;

const isMachineText = (cell: string) => MACHINE_TEXT.test(cell.slice(0, 500)) || isValue(cell);
// "How could we improve the status page?" is a question, whatever words it holds.
export const isQuestion = (name: string) => /[?？]/.test(name) || wordCount(name) >= 6;

/** Several boxes ticked in one cell make long text out of few distinct parts. */
function variety(sample: string[]): number {
  const parts = sample.flatMap((cell) =>
    cell
      .slice(0, 2_000)
      .split(/[;,|]/)
      .map((part) => part.trim()),
  );
  return new Set(parts).size / Math.min(parts.length, 200);
}

const isProse = ({ sample }: Column) =>
  share(sample, (cell) => wordCount(cell) >= 4) >= 0.25 && variety(sample) >= 0.4;
const isTitle = ({ name, sample }: Column) =>
  TITLE.mentions(name) &&
  !isQuestion(name) &&
  (variety(sample) >= 0.3 || (TITLE.is(name) && new Set(sample).size >= 10));
const isList = ({ sample }: Column) =>
  share(sample, (cell) => /\S[;|]\S/.test(cell)) >= 0.2 && variety(sample) < 0.6;

/** Asked as an open question, however short or alike the answers are. */
function isOpenQuestion(column: Column): boolean {
  const { name, sample, typed } = column;
  if (!(INVITES_COMMENT.test(name) || BODY.mentions(name)) || isList(column)) return false;
  return (
    typed === true ||
    (isQuestion(name) &&
      (variety(sample) >= 0.6 || new Set(sample.flatMap((cell) => cell.split(", "))).size >= 15))
  );
}

function mayBeWritten({ name, sample, typed }: Column): boolean {
  if (typed === false || sample.length === 0 || share(sample, isMachineText) >= 0.5) return false;
  if (isQuestion(name))
    return (
      !PERSONAL.mentions(name) ||
      INVITES_COMMENT.test(name) ||
      share(sample, (cell) => wordCount(cell) >= 8) >= 0.25
    );
  if (RATING.is(name) && share(sample, (cell) => !Number.isNaN(parseScore(cell))) > 0.5) return false;
  return !NOT_FEEDBACK.mentions(name) && !DATE.mentions(name);
}

/** The columns that hold customers' own words. With `partial`, the samples are of the file's head alone. */
export function proposeTextColumns(columns: Column[], partial: boolean): Column[] {
  const written = withoutReplies(columns.filter(mayBeWritten));
  const originals = written.filter(
    (column) => !TRANSLATION.mentions(column.name) && !written.some((other) => translates(column, other)),
  );
  const candidates = originals.some((column) => BODY.mentions(column.name) || isProse(column))
    ? originals
    : written;
  const isNamed = (column: Column) =>
    BODY.is(column.name) ||
    isOpenQuestion(column) ||
    ((BODY.mentions(column.name) || isQuestion(column.name) || column.typed) && isProse(column));
  const named = withoutLabels(
    candidates.filter((column) => isNamed(column) && (BODY.is(column.name) || !isList(column))),
  );
  const bodies =
    named.length > 0
      ? named
      : candidates.filter((column) => !isTitle(column) && isProse(column) && !isList(column));
  const isLate = ({ name, sample }: Column) =>
    partial && sample.length === 0 && BODY.is(name) && !ANSWER.is(name);
  const chosen = columns.filter(
    (column) => bodies.includes(column) || (candidates.includes(column) && isTitle(column)) || isLate(column),
  );
  if (chosen.length > 0) return titlesFirst(withoutCopies(chosen));
  // With one column of words and nothing else, there is nothing to mistake it for.
  if (columns.filter(({ sample }) => sample.length > 0).length === 1) return written;
  // Sentences, however often they repeat, are likelier feedback than a refusal is right.
  return candidates
    .filter(
      (column) =>
        !isList(column) &&
        new Set(column.sample).size >= 8 &&
        share(column.sample, (cell) => wordCount(cell) >= 5) >= 0.5,
    )
    .slice(0, 1);
}

function withoutReplies(columns: Column[]): Column[] {
  const hasReview = columns.some(({ name }) => BODY.is(name) && !ANSWER.is(name));
  const isReply = ({ name, sample }: Column) =>
    (hasReview && ANSWER.is(name)) ||
    (!BODY.is(name) && share(sample, (cell) => COMPANY_VOICE.test(cell.slice(0, 300))) >= 0.5);
  const others = columns.filter((column) => !isReply(column));
  return others.length > 0 ? others : columns;
}

/** Beside a column of comments, an "opinion" of "positive" or "negative" is a label. */
function withoutLabels(columns: Column[]): Column[] {
  const isLabel = ({ sample }: Column) =>
    sample.every((cell) => wordCount(cell) <= 3) && new Set(sample).size <= Math.min(12, sample.length * 0.7);
  return columns.every(isLabel) ? columns : columns.filter((column) => !isLabel(column));
}

export function titlesFirst(columns: Column[]): Column[] {
  return columns.toSorted((a, b) => Number(TITLE.is(b.name)) - Number(TITLE.is(a.name)));
}

function withoutCopies(columns: Column[]): Column[] {
  const texts = columns.map(({ sample }) => sample.join("\n"));
  return columns.filter((_, index) => texts.indexOf(texts[index] ?? "") === index);
}

/** "Translated Body" and "body_en" translate "Body" and "Original body". */
function translates(column: Column, original: Column): boolean {
  const MARK = /(?:^| )(?:translated|translation|english|en)(?= |$)|翻译|译文/g;
  const [name, other] = [plainHeading(column.name), plainHeading(original.name)];
  const stem = name.replace(MARK, "").trim();
  return stem !== name && stem !== "" && stem === other.replace(/(?:^| )original(?= |$)/, "").trim();
}

/**
 * For each text column, its translation. Names pair them where they can. What remains of the `chosen`
 * columns, or else one column called a translation, goes in order to the last text columns.
 */
export function pairTranslations(
  texts: Column[],
  others: Column[],
  chosen: Column[] | undefined,
): (Column | null)[] {
  const offered = chosen ?? others.filter(({ sample }) => share(sample, isMachineText) < 0.5);
  const paired = texts.map((text) => offered.find((column) => translates(column, text)) ?? null);
  const spare = offered.filter(
    (column) =>
      !paired.includes(column) &&
      (chosen ||
        (/^(?:english )?translat(?:ion|ed(?: text)?)$|^(?:翻译|译文)$/.test(plainHeading(column.name)) &&
          isProse(column))),
  );
  return paired
    .toReversed()
    .map((column) => column ?? spare.pop() ?? null)
    .toReversed();
}
