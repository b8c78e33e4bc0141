import { SetupError } from "../setup-error";

export interface FaultDescription {
  type: string;
  code?: string;
  message?: string;
  stack?: string[];
  cause?: FaultDescription;
}

const CAUSES_SHOWN = 4;
/** Postgres's classes of error about connections, constraints, transactions, sign-in, resources and shutdown. */
const QUOTES_NO_VALUE = /^(08|23|25|28|3D|3F|40|42501|42P01|42703|53|55|57|58|XX)/;
/** The driver's errors about a connection have no code, only these fixed words. */
const DRIVER_WORDS =
  /^(Connection terminated[a-z ]*|Query read timeout|The database did not answer for [\d.]+ s\.|timeout exceeded when trying to connect|Client (has encountered a connection error|was closed) and is not queryable)$/;
/** Prisma's own messages quote the query's place in the source, so its codes about connections get these. */
const PRISMA_WORDS = new Map([
  ["P1000", "The database refused the user or the password."],
  ["P1001", "The database cannot be reached."],
  ["P1002", "The database did not accept a connection in time."],
  ["P1003", "The database does not exist."],
  ["P1008", "The database did not answer in time."],
  ["P1010", "The database denied access to this user."],
  ["P1011", "No TLS connection to the database could be made."],
  ["P1017", "The database closed the connection."],
  ["P2024", "No connection to the database came free in time."],
  ["P2037", "The database has too many connections."],
]);

/**
 * What the log may hold of an error: its type, code, place and causes. Any message can quote what was being
 * worked on, as Prisma's list a query's arguments, so one is kept only if its kind is known not to.
 */
export function describeFault(error: unknown, { whole }: { whole: boolean }, depth = 0): FaultDescription {
  // The job queue reports in words of its own, and its jobs hold only ids.
  if (typeof error === "string") return { type: "string", message: error.split("\n")[0] };
  const field = (name: string) => fieldOf(error, name);
  const code = textOf(field("originalCode") ?? field("code"));
  const message = textOf(field("originalMessage") ?? field("message"));
  const stack = framesOf(error);
  const cause =
    field("cause") ?? fieldOf(field("meta"), "driverAdapterError") ?? fieldOf(field("errors"), "0");
  const isPlain =
    error instanceof SetupError ||
    field("syscall") !== undefined ||
    ((field("severity") ?? field("originalCode"))
      ? QUOTES_NO_VALUE.test(code ?? "")
      : DRIVER_WORDS.test(message ?? ""));
  return {
    type: error instanceof Error ? error.constructor.name : typeof error,
    code,
    message: whole || isPlain ? message : PRISMA_WORDS.get(code ?? ""),
    stack: depth === 0 ? stack : stack?.slice(0, 1),
    cause: cause && depth < CAUSES_SHOWN ? describeFault(cause, { whole }, depth + 1) : undefined,
  };
}

/** After the message, whose own lines could pass for frames. */
function framesOf(error: unknown): string[] | undefined {
  if (!(error instanceof Error) || !error.stack?.includes(error.message)) return undefined;
  return error.stack
    .slice(error.stack.indexOf(error.message) + error.message.length)
    .split("\n")
    .filter((line) => line.startsWith("    at "))
    .map((line) => line.trim());
}

function fieldOf(value: unknown, name: string): unknown {
  return typeof value === "object" && value !== null ? Reflect.get(value, name) : undefined;
}

function textOf(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}
