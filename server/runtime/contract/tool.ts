import type { z } from "zod";
import type { Checkout } from "./coding";
import type { ToolModel } from "./model";
import type { ReadContext, Workspace } from "./run-context";

/** `read` and `write` calls run again after a crash, so they must be safe to repeat. */
export type Effect = "read" | "write" | "external";

export interface ToolContext<Input> extends ReadContext<Input> {
  runId: string;
  /** Unique to this call, and the same if a crash or a step's retry makes it again with the same arguments. */
  idempotencyKey: string;
  goal: string | null;
  workspace: Workspace;
  /** Aborts on the tool's timeout, the run's, or a cancel. */
  signal: AbortSignal;
  /** Tells the user of something that was assumed on their behalf. */
  note(text: string): void;
  /** Says what a long call is doing, and how much of that is done, from 0 to 1. Call it as often as you like. */
  progress(doing: string, done?: number): void;
  /** Null unless a model is configured and the run has a goal or its plugin `usesModel`. */
  model: ToolModel | null;
  /** Null unless the plugin has `coding`. */
  checkout: Checkout | null;
}

export interface Tool<Input = unknown, Arguments = unknown> {
  name: string;
  description: string;
  arguments: z.ZodType<Arguments>;
  effect: Effect;
  timeoutMs: number;
  /** `write` only: it is also needed for looking, so child runs get it, though their files are not kept. */
  forChildren?: boolean;
  /** `external` only, and required there: exactly what the call would do, for the person who must allow it. */
  describe?(args: Arguments): string;
  /** `external` only: the other side acts once for each `idempotencyKey`, so a crash needs no new approval. */
  idempotent?: boolean;
  /** `external` only: the admin vouches that it changes nothing, so the run's grant is enough. */
  preapproved?: boolean;
  /** Returns what the model will read: text as it is, anything else as JSON. */
  run(args: Arguments, context: ToolContext<Input>): Promise<unknown>;
}

export function defineTool<Input, Arguments>(tool: Tool<Input, Arguments>): Tool<Input, Arguments> {
  return tool;
}

export interface Hooks<Input> {
  /** Runs once the call is valid and permitted. Throw a `ToolError` to refuse it. */
  beforeTool?(call: { tool: string; args: unknown }, context: ReadContext<Input>): Promise<void>;
  /** Sees the call's writes before they commit. Throw a `ToolError` to fail the call and drop them. */
  afterTool?(
    call: { tool: string; args: unknown; output: unknown },
    context: ReadContext<Input>,
  ): Promise<void>;
}
