// Which column holds each fact about a row, to judge by its name and its cells.
import { isNobody } from "./customers";
import { isDate } from "./dates";
import * as named from "./headings";
import { type Column, share } from "./table";
import { isQuestion } from "./text-columns";
import { currenciesOf, parseAmount, parseScore, scaleOf, wordCount } from "./values";

const MOST_SEGMENTS = 4;
/** A column of customers has this many different values or, in a small file, this share of its cells differ. */
const CUSTOMERS = { count: 8, share: 0.3 };
/** What a column named "Client" or "Customer" may hold in place of who wrote. */
const KIND_OF_CUSTOMER =
  /^(?:ios|android|iphone|ipad|web|desktop|mobile|windows|mac ?(?:os)?|linux|chrome|safari|firefox|edge|api|cli|smb|sme|enterprise|mid.?market|startup|(?:small )?business|consumer|individual|personal|retail|wholesale|b2[bc]|free|paid|trial|basic|standard|pro|premium|new|existing|returning|internal|external|安卓|网页|小程序|企业|个人)(?: ?(?:app|端|客户))?$/i;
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
const isKindOfCustomer = (cell: string) => KIND_OF_CUSTOMER.test(cell);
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
export function proposeCustomer(columns: Column[], revenue: Column | undefined): Column | undefined {
  const { id, email, customer, writer, account } = named.CUSTOMER_NAMES;
  const tellsApart = (column: Column, pattern: RegExp) => {
    const people = column.sample.filter((cell) => !isNobody(cell));
    const names = [...new Set(people)];
    if (names.length < 2 || names.every((cell) => /^(?:yes|no|true|false|[yn01])$/i.test(cell))) return false;
    if (share(names, isKindOfCustomer) >= 0.5) return false;
    const many = people.length * CUSTOMERS.share;
    // A few "reporters" for many rows are staff who file on customers' behalf.
    if (pattern === writer) return names.length >= many;
    // However few they are, those that each pay one amount are accounts.
    return names.length >= Math.min(many, CUSTOMERS.count, revenue ? distinct(revenue) : many);
  };
  return [...(revenue ? [account] : []), id, email, customer, writer].flatMap((pattern) =>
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

/** Goes by known names: a column with few values may as well list the support staff, or a few customers. */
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
      ({ name, sample }) =>
        (named.SEGMENT.mentions(name) || (named.CUSTOMER_KIND.is(name) && sample.some(isKindOfCustomer))) &&
        !isPersonal(name) &&
        !/\b(?:id|owner|manager|lead|version)\b/.test(named.plainHeading(name)),
    )
    .filter(groups)
    .slice(0, MOST_SEGMENTS);
}
