import { type ReadContext, ToolError } from "@/server/runtime/contract";
import { fileOf, type Input } from "../input";
import { annotate, type Corpus } from "../language/annotate";
import { type FeedbackFile, readFeedback } from "../reading/feedback";
import { DRAFT_PATH, type Draft, draftSchema } from "../themes/draft";

/** Room for a file at the limits on a slow machine. */
export const TIMEOUT_MS = 10 * 60_000;

/** What the tools' tasks start from. Nothing is kept between calls, so each reads the file again. */
export interface Material {
  file: FeedbackFile;
  draft: Draft;
}

export async function materialOf(context: ReadContext<Input>): Promise<Material> {
  const saved = await context.workspace.read(DRAFT_PATH);
  const draft: Draft = saved
    ? draftSchema.parse(JSON.parse(saved))
    : { method: "model", nextId: 1, themes: [] };
  return { file: await fileOf(context), draft };
}

export function corpusOf(file: FeedbackFile): Corpus {
  return annotate(readFeedback(file));
}

export function themeById<Theme extends { id: string }>(themes: Theme[], id: string): Theme {
  const theme = themes.find((candidate) => candidate.id === id);
  if (theme) return theme;
  const advice =
    themes.length > 0
      ? `Choose from: ${themes.map((known) => known.id).join(", ")}.`
      : "Call find_themes first.";
  throw new ToolError(`No theme "${id}". ${advice}`);
}

export async function required(context: ReadContext<Input>, path: string, tool: string): Promise<string> {
  const text = await context.workspace.read(path);
  if (text === undefined) throw new ToolError(`There is no ${path} yet. Call ${tool} first.`);
  return text;
}
