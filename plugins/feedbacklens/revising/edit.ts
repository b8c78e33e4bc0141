// What a person can change in an analysis. Views import this, so it needs Zod alone.
import { z } from "zod";
import { SAMPLE_SIZE } from "../documents";
import { rowFilterSchema } from "../queries/shapes";
import { rowNumberSchema } from "../source-record";
import { actionSchema, kindSchema, roleSchema, statusSchema } from "../vocabulary";

export const LIMITS = { name: 120, problem: 2_000, criterion: 300, criteria: 12, reason: 500, rows: 5_000 };

const id = z.string().min(1).max(20);
/** One line, with nothing in it that cannot be shown. */
const words = (most: number) =>
  z
    .string()
    .overwrite((text) => text.replace(/[\s\p{Cc}\p{Surrogate}]+/gu, " ").trim())
    .min(1)
    .max(most);
const name = words(LIMITS.name);

/** Row numbers, or every row that the query `rows` gives for a filter. */
const rows = z.union([
  z.array(rowNumberSchema).min(1).max(LIMITS.rows),
  z.strictObject({ filter: rowFilterSchema }),
]);

/** The rows that it came to when it was saved. Applied again, it must come to the same. */
const affected = z.strictObject({ count: z.int(), hash: z.string().max(64) }).optional();

const newTheme = z.strictObject({
  name,
  /** By default that of the theme that the rows come from, or else `problem`. */
  role: roleSchema.optional(),
  /** Chosen when the edit is saved. */
  id: id.optional(),
  itemId: id.optional(),
});

const edit = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.strictObject({ type: z.literal(type), ...shape });

export const editSchema = z.discriminatedUnion("type", [
  edit("rename_theme", { themeId: id, name }),
  /** `into` keeps its id, and its name unless one is given. */
  edit("merge_themes", { themeIds: z.array(id).min(1).max(100), into: id, name: name.optional() }),
  edit("drop_theme", { themeId: id }),
  /**
   * With `from`, takes those of the rows that are in that theme out of it; without, takes the rows out of all
   * their themes. `to` is a theme, a new one (which splits `from`), or null for none. A theme left empty goes.
   */
  edit("move_rows", { rows, affected, from: id.optional(), to: z.union([id, newTheme]).nullable() }),
  /** Says that the rows are where they belong. */
  edit("confirm_rows", { rows, affected }),
  edit("set_kind", { rows, affected, kind: kindSchema }),
  /** `open` reopens it. Rejecting needs a reason. */
  edit("decide_item", { itemId: id, status: statusSchema, reason: words(LIMITS.reason).optional() }),
  /** What is left out stays. A null title or action goes back to the computed one. */
  edit("reword_item", {
    itemId: id,
    title: name.nullable().optional(),
    problem: words(LIMITS.problem).nullable().optional(),
    acceptanceCriteria: z.array(words(LIMITS.criterion)).max(LIMITS.criteria).optional(),
    action: actionSchema.nullable().optional(),
  }),
  /** These come first, in this order, and the others follow by score. None restores the order by score. */
  edit("reorder_items", { itemIds: z.array(id).max(500) }),
  /** One verdict for each row of the query `accuracy_sample`, with the theme that it was shown with. */
  edit("record_accuracy", {
    verdicts: z
      .array(z.strictObject({ row: rowNumberSchema, themeId: id, belongs: z.boolean() }))
      .min(1)
      .max(SAMPLE_SIZE),
  }),
]);

export type Edit = z.infer<typeof editSchema>;
export type EditOf<Type extends Edit["type"]> = Extract<Edit, { type: Type }>;
export type RowChoice = z.infer<typeof rows>;
export type NewTheme = z.infer<typeof newTheme>;

export const newThemeOf = (edit: Edit): NewTheme | null =>
  edit.type === "move_rows" && typeof edit.to === "object" ? edit.to : null;

const KINDS: Record<Exclude<Edit["type"], "decide_item">, string> = {
  rename_theme: "renamed a theme",
  merge_themes: "merged themes",
  drop_theme: "dropped a theme",
  move_rows: "moved rows",
  confirm_rows: "confirmed rows",
  set_kind: "corrected the kind of rows",
  reword_item: "reworded an item",
  reorder_items: "reordered the backlog",
  record_accuracy: "recorded an accuracy check",
};

export function kindOf(edit: Edit): string {
  if (edit.type === "decide_item")
    return edit.status === "open" ? "reopened an item" : `marked an item as ${edit.status}`;
  return newThemeOf(edit) ? "split off a theme" : KINDS[edit.type];
}
