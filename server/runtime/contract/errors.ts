/** A call that cannot be carried out as made. The model reads the message, so say what to change. */
export class ToolError extends Error {
  readonly code = "tool_error";
  readonly inDoubt: boolean;

  /** From an `external` tool it means that nothing was done, unless it is `inDoubt`. */
  constructor(message: string, { inDoubt = false } = {}) {
    super(message);
    this.inDoubt = inDoubt;
  }
}

/**
 * The user's file or options cannot be used, whatever a model tries. It ends the run at once, and a
 * person reads the message, so name the cause and what to do.
 */
export class InputError extends Error {
  readonly code = "invalid_input";
}
