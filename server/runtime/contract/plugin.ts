import { z } from "zod";
import type { Coding } from "./coding";
import type { Diagnosis } from "./diagnosis";
import type { CheckContext, DocumentSpec, Finding } from "./documents";
import type { PlanStep } from "./plan";
import type { Preview } from "./preview";
import type { CarryContext, Revising } from "./revising";
import type { ReadContext, SourceContext } from "./run-context";
import type { Task } from "./task";
import type { Hooks, Tool } from "./tool";
import type { TracedPart } from "./tracing";
import type { WorkItem, WorkItemContext } from "./work-items";

export interface Plugin<Input = unknown> {
  /** Also the name of its folder under `plugins/`. */
  name: string;
  version: string;
  title: string;
  description: string;
  /** An object schema. The form is built from it, so give each field a `title` and a `description`. */
  input: z.ZodType<Input>;
  prompts: { id: string; text: string }[];
  /** What its tools' single calls give as their `prompt`. Listed here, a run can reword them. */
  callPrompts?: { id: string; text: string }[];
  tools: Tool<Input>[];
  documents: DocumentSpec[];
  plan: PlanStep<Input>[];
  /** Checks the documents against the source. It must give the same findings every time. */
  check?(context: CheckContext): Promise<Finding[]>;
  /** How good documents that pass are, from 0 to 1, for `runlens eval`. `expected` comes from the case. Undefined if it cannot tell. */
  score?(context: CheckContext, expected: unknown): Promise<number | undefined>;
  /** Whether its tools would ask the configured model about this input, even in a `workflow` run. False forbids any. */
  usesModel?(input: Input): boolean;
  /** Set if its work is done in a repository. Its input is then a `TaskContext`, and only a requirement starts it. */
  coding?: Coding;
  hooks?: Hooks<Input>;
  /** Every task that the plugin passes to `compute`. */
  tasks?: Task[];
  /** The folder under `skills/` that a run uses when the request names none. */
  defaultSkill?: string;
  /** Throw an `InputError` for a file that no choice of options could make usable. */
  preview?(context: SourceContext & { input: Input; hasModel: boolean }): Promise<Preview>;
  /** Read-only questions about a run's documents, asked by its views or by an assistant. */
  queries?: Record<string, Query<Input>>;
  /** The parts of the documents that its views let people comment on, such as themes, as they are called now. */
  parts?(context: ReadContext<Input>): Promise<{ id: string; label: string }[]>;
  /**
   * The parts whose making can be looked into. It is also given the workspaces of earlier revisions and tool
   * calls, where documents may be missing. Parts that are too many to list, such as rows, are asked for by id in `only`.
   */
  trace?(context: ReadContext<Input>, only?: string): Promise<TracedPart[]>;
  /** What the documents say should be done. It is asked of an approved revision, for requirements and trackers. */
  workItems?(context: WorkItemContext<Input>): Promise<WorkItem[]>;
  revising?: Revising<Input>;
  /** Adds an approved revision to the project's files. It is called for each approved run in turn, and again if one goes. */
  carryForward?(context: CarryContext<Input>): Promise<void>;
  /** The default export of `views/<id>.view.tsx`, shown on the project's page with the text of those project files. */
  projectView?: { id: string; title: string; documents: string[] };
  /** Lets people ask about a run that has succeeded. */
  questions?: {
    /** Each question is a run of this, with the question as its goal, and the first run's input and workspace. */
    plugin: Plugin<Input>;
    /** A hard one is worked through by a model, step by step. Any other follows the plan. */
    isHard(question: string): boolean;
    examples: string[];
  };
  /** Each is the default export of `views/<id>.view.tsx`, and is handed the text of the documents listed. */
  views?: { id: string; title: string; documents: string[] }[];
  /** For `runlens doctor`: the state of whatever it needs on this machine. It must change and send nothing. */
  diagnose?(): Promise<Diagnosis[]>;
  /** A file in the plugin's folder that the form offers to try. */
  sample?: { title: string; path: string };
}

export interface Query<Input = unknown, Arguments = unknown> {
  /** What it answers. With this it is offered to assistants over MCP, so keep its answers small. */
  description?: string;
  arguments: z.ZodType<Arguments>;
  /** Throw an `InputError` for arguments that name nothing. */
  run(args: Arguments, context: ReadContext<Input>): Promise<unknown>;
}

export function definePlugin<Input>(plugin: Plugin<Input>): Plugin<Input> {
  return plugin;
}

export function defineQuery<Input, Arguments>(query: Query<Input, Arguments>): Query<Input, Arguments> {
  return query;
}

/** The schema of the input's `file` field: the id of an upload, which becomes the run's source. */
export function fileField(field: { title: string; description: string; accept: string[] }) {
  return z.string().min(1).meta(field);
}
