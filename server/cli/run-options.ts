import { type Limits, limitsSchema, type ModelRef } from "../runtime/events";
import { SetupError } from "../setup-error";

const LIMIT_NAMES = limitsSchema.keyof();

/** Reads `--limit NAME=VALUE` options. A number out of range is left for the server to refuse. */
export function limitsFrom(pairs: string[] = []): Partial<Limits> {
  const limits: Partial<Limits> = {};
  for (const pair of pairs) {
    const [, given, amount] = /^([^=]*)=(\d+|\d*\.\d+)$/.exec(pair) ?? [];
    const name = LIMIT_NAMES.safeParse(given).data;
    if (!name) {
      throw new SetupError(
        `--limit ${pair} must be NAME=NUMBER, such as maxTokens=50000. The names are ${LIMIT_NAMES.options.join(", ")}.`,
      );
    }
    limits[name] = Number(amount);
  }
  return limits;
}

/** Reads `--model PROVIDER/NAME`. The name may have slashes of its own. */
export function modelFrom(text: string | undefined): ModelRef | undefined {
  if (text === undefined) return undefined;
  const [, provider, name] = /^([^/]+)\/(.+)$/.exec(text) ?? [];
  if (provider && name) return { provider, name };
  throw new SetupError(`--model ${text} must be PROVIDER/NAME, where PROVIDER is a configured provider.`);
}
