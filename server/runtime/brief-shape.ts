import { z } from "zod";
import { assignmentSchema } from "./agents/shapes";
import { blobRefSchema, fileRefSchema, limitsSchema, runModelSchema, runPlannerSchema } from "./shapes";

/** What the origin of a prompt's part begins with, if it is one of the project's notes. */
export const NOTE_ORIGIN = "note:";

/** All that a run was given, so that it stays readable after its plugin, skill or prompts change. */
export const runBriefSchema = z.object({
  plugin: z.object({ name: z.string(), version: z.string() }),
  input: z.record(z.string(), z.unknown()),
  source: blobRefSchema.extend({ name: z.string() }).nullable(),
  goal: z.string().nullable(),
  planner: runPlannerSchema,
  /** Set for a task in a repository. */
  assignment: assignmentSchema.optional(),
  model: runModelSchema.nullable(),
  /** Tried first for single calls. */
  cheapModel: runModelSchema.nullable().default(null),
  /** As first given. `run.resumed` may change them. */
  limits: limitsSchema,
  skill: z
    .object({
      name: z.string(),
      allowedTools: z.array(z.string()).nullable(),
      /** The texts that it refers to, by path. */
      files: z.record(z.string(), z.string()).default({}),
    })
    .nullable(),
  /** The `external` tools that the caller lets it ask for. */
  grants: z.array(z.string()).default([]),
  /** Nobody is there to answer, so it never waits for a person. */
  unattended: z.boolean().default(false),
  /** A `child` explores for its parent. A `question` is about a parent that has succeeded. */
  parent: z
    .object({ id: z.string(), role: z.enum(["child", "question"]) })
    .nullable()
    .default(null),
  /** The workspace that it starts with. */
  files: z.array(fileRefSchema).default([]),
  /** What the user should know of how it was set up. */
  notes: z.array(z.string()).default([]),
  /** Turns are summarised once they pass `summariseAt` tokens, and a result is cut at `resultCharacters`. */
  memory: z
    .object({ summariseAt: z.int(), resultCharacters: z.int() })
    .default({ summariseAt: Number.MAX_SAFE_INTEGER, resultCharacters: Number.MAX_SAFE_INTEGER }),
  /** What opens every model request, in order, each part with where it came from. */
  prompt: z.array(z.object({ role: z.enum(["system", "user"]), origin: z.string(), text: z.string() })),
  /** By id, the text that stands in for a single call's `prompt`. */
  callPrompts: z.record(z.string(), z.string()).optional(),
  /** The ids of the plugin's prompts that the request replaced with nothing. */
  promptsLeftOut: z.array(z.string()).optional(),
  /** The tools that the installation adds to every plugin's, offered or not. */
  sharedTools: z.array(z.string()).optional(),
  /** For a fork: the authors of the runs that it descends from, which may be deleted before it is. */
  earlierAuthorIds: z.array(z.string()).optional(),
  tools: z.array(
    z.object({ name: z.string(), description: z.string(), parameters: z.record(z.string(), z.unknown()) }),
  ),
  plan: z.array(
    z.object({
      id: z.string(),
      title: z.string(),
      needs: z.array(z.string()).optional(),
      doneWhen: z.union([
        z.object({ toolSucceeded: z.string() }),
        z.object({ documentsWritten: z.array(z.string()) }),
      ]),
    }),
  ),
  documents: z.array(z.object({ path: z.string(), title: z.string(), mediaType: z.string() })),
});
export type RunBrief = z.infer<typeof runBriefSchema>;
