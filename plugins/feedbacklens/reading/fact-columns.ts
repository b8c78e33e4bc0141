// Which column holds each fact about a row, to judge by its name and its cells.
import { isNobody } from "./customers";
import { isDate } from "./dates";
import * as named from "./headings";
import { type Column, share } from "./table";
import { isQuestion } from "./text-columns";
import { currenciesOf, parseAmount, parseScore, scaleOf, wordCount } from "./values";

const MOST_SEGMENTS = 4;
/** Values of an author-type column that mark the company's own messages. */
export const STAFF = [
  "admin",
  "agent",
  "bot",
  "operator",
  "staff",
  "support",
  "system",
  "team",
  "teammate",
  "客服",
];

const distinct = ({ sample }: Column) => new Set(sample).size;
const mostly = ({ sample }: Column, test: (cell: string) => boolean) => share(sample, test) >= 0.7;
const isAmount = (cell: string) => !Number.isNaN(parseAmount(cell, null));
const lastIf = (columns: Column[], test: (column: Column) => boolean) =>
  columns.toSorted((a, b) => Number(test(a)) - Number(test(b)));

export function proposeDate(columns: Column[]): Column | undefined {
  const dated = columns.filter(
    (column) =>
      !named.NEVER_THE_DATE.mentions(column.name) &&
      // A bare number is a date only under a name that says so.
      mostly(
        column,
        (cell) =>
          isDate(cell) &&
          (named.DATE.mentions(column.name) ||
            (/\d{4}\D|\D\d{4}|\/|\p{L}/u.test(cell) && Number.isNaN(Number(cell)))),
      ),
  );
  return lastIf(dated, ({ name }) => named.LATER_DATE.mentions(name) || isQuestion(name))[0];
}

export function proposeRating(columns: Column[]): Column | undefined {
  const rated = columns.filter((column) => {
    const { name, sample } = column;
    if (!named.RATING.mentions(name) || /sentiment|confidence|count\b|helpful|captcha|priority/i.test(name))
      return false;
    const scale = scaleOf(sample.map(parseScore), { outOfTen: false });
    // A "score" up to 100 is as likely a count of votes.
    const isPercentage = scale?.divisor === 10 && scale.scale === 10;
    return scale !== null && !isPercentage && mostly(column, (cell) => !Number.isNaN(parseScore(cell)));
  });
  return lastIf(rated, ({ name }) => !named.RATING.is(name) && !/overall|recommend|nps/i.test(name))[0];
}

/** Revenue belongs to an account, so where there is any, the account is the customer. */
export function proposeCustomer(columns: Column[], hasRevenue: boolean): Column | undefined {
  const { id, email, customer, writer, account } = named.CUSTOMER_NAMES;
  const tellsApart = (column: Column, pattern: RegExp) => {
    const people = column.sample.filter((cell) => !isNobody(cell));
    const count = new Set(people).size;
    if (people.every((cell) => /^(?:yes|no|true|false|[yn01])$/i.test(cell))) return false;
    // A few "reporters" for many rows are staff who file on customers' behalf.
    return count >= (pattern === writer ? Math.max(2, people.length * 0.3) : 2);
  };
  return [...(hasRevenue ? [account] : []), id, email, customer, writer].flatMap((pattern) =>
    columns.filter((column) => pattern.test(named.plainHeading(column.name)) && tellsApart(column, pattern)),
  )[0];
}

export function proposeVersion(columns: Column[]): Column | undefined {
  const versions = columns.filter(
    (column) =>
      named.VERSION.mentions(column.name) &&
      !named.OTHER_VERSION.mentions(column.name) &&
      mostly(column, (cell) => /\d/.test(cell) && cell.length <= 40),
  );
  return lastIf(versions, ({ name }) => /code|build/i.test(name))[0];
}

export function proposeVotes(columns: Column[]): Column | undefined {
  return columns.find(
    (column) =>
      named.VOTES.mentions(column.name) &&
      !named.OTHER_VOTES.mentions(column.name) &&
      !isQuestion(column.name) &&
      mostly(column, isAmount),
  );
}

/** Amounts in several currencies cannot be added up. */
export function proposeRevenue(columns: Column[]): Column | undefined {
  const currency = columns.find(({ name }) => named.plainHeading(name) === "currency");
  if (currency && distinct(currency) > 1) return undefined;
  return columns.find(
    (column) =>
      named.REVENUE.mentions(column.name) &&
      !isQuestion(column.name) &&
      mostly(column, isAmount) &&
      currenciesOf(column.sample).length <= 1,
  );
}

export function proposeAuthorType(columns: Column[]): Column | undefined {
  return columns.find(({ name, sample }) => {
    const staff = share(sample, (cell) => STAFF.includes(cell.toLowerCase()));
    return named.AUTHOR_TYPE.mentions(name) && staff > 0 && staff < 1;
  });
}

/** Goes by known names alone: a column with few values may as well list the support staff. */
export function proposeSegments(columns: Column[]): Column[] {
  const groups = (column: Column) =>
    distinct(column) >= 2 &&
    distinct(column) <= Math.min(150, Math.max(4, column.sample.length / 2)) &&
    column.sample.every((cell) => !cell.includes("@")) &&
    mostly(column, (cell) => wordCount(cell) <= 5 && /\p{L}/u.test(cell) && !/^https?:|;/.test(cell));
  const isPersonal = (name: string) =>
    named.PERSONAL.mentions(
      name.replace(/(?:app|product|plan|country|device)[ _]?name|company[ _]?size/i, ""),
    );
  return columns
    .filter(
      ({ name }) =>
        named.SEGMENT.mentions(name) &&
        !isPersonal(name) &&
        !/\b(?:id|owner|manager|lead|version)\b/.test(named.plainHeading(name)),
    )
    .filter(groups)
    .slice(0, MOST_SEGMENTS);
}
