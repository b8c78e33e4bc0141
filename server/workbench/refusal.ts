import type { z } from "zod";

export const STATUS = {
  invalid_request: 400,
  empty_file: 400,
  incomplete_upload: 400,
  unknown_plugin: 400,
  unknown_skill: 400,
  invalid_skill: 400,
  unknown_grant: 400,
  unknown_file: 400,
  unknown_provider: 400,
  unknown_model: 400,
  unknown_repository: 400,
  needs_requirement: 400,
  model_key_missing: 400,
  model_required: 400,
  wrong_password: 400,
  unauthenticated: 401,
  wrong_origin: 403,
  forbidden: 403,
  not_found: 404,
  already_finished: 409,
  not_finished: 409,
  not_reviewable: 409,
  not_resumable: 409,
  not_forkable: 409,
  stale_answer: 409,
  stale_digest: 409,
  edit_conflict: 409,
  not_undoable: 409,
  not_deletable: 409,
  just_deleted: 409,
  too_many: 409,
  idempotency_conflict: 409,
  email_taken: 409,
  needs_admin: 409,
  wrong_state: 409,
  no_employee: 409,
  no_runtime: 409,
  budget_spent: 409,
  link_expired: 410,
  too_large: 413,
  invalid_input: 422,
  too_slow: 422,
  too_many_tries: 429,
  queue_full: 429,
  repository_unavailable: 502,
  unavailable: 503,
} as const;

/** A request that is turned down, with a message that names the cause and what to do. */
export class Refusal extends Error {
  override readonly name = "Refusal";
  readonly status: number;

  constructor(
    readonly code: keyof typeof STATUS,
    message: string,
  ) {
    super(message);
    this.status = STATUS[code];
  }
}

/** By name: the routes' bundle has its own copy of the class, so `instanceof` would miss the server's. */
export function isRefusal(error: unknown): error is Refusal {
  return error instanceof Error && error.name === "Refusal";
}

const ISSUES_SHOWN = 5;

/** `where` names the value in the message, if it is only a part of the request. */
export function parseOrRefuse<Output>(schema: z.ZodType<Output>, value: unknown, where?: string): Output {
  const parsed = schema.safeParse(value, {
    error: ({ input }) => (input === undefined ? "is required" : undefined),
  });
  if (parsed.success) return parsed.data;
  const issues = parsed.error.issues.slice(0, ISSUES_SHOWN).map(({ path, message }) => {
    const field = [...(where ? [where] : []), ...path.map(String)].join(".");
    return field ? `${field}: ${message}` : message;
  });
  throw new Refusal("invalid_request", `${issues.join("; ")}.`);
}

export function chooseFrom(options: readonly { name: string }[]): string {
  return options.length > 0 ? `Choose from: ${options.map(({ name }) => name).join(", ")}.` : "It has none.";
}

export function nullIfRefused(error: unknown): null {
  if (isRefusal(error)) return null;
  throw error;
}
