// A project's themes, as its approved reports left them. The project view imports this, so it needs Zod alone.
import { z } from "zod";
import { decisionSchema, rewordingSchema } from "../documents";
import { roleSchema } from "../vocabulary";

const themeSchema = z.object({
  /** 7 for T7. Never used twice. */
  number: z.int().positive(),
  /**
   * `RUN:T3` for each report that first proposed it. A number can change when an earlier approval is withdrawn,
   * so it is by these that a run's themes are known again.
   */
  keys: z.array(z.string()).min(1),
  name: z.string(),
  /** Whether a person gave it that name. */
  named: z.boolean(),
  role: roleSchema,
  area: z.string().nullable(),
  /** Set once people have dropped it, or merged it `into` another. */
  retired: z.object({ into: z.int().nullable() }).nullable(),
  decision: decisionSchema.optional(),
  rewording: rewordingSchema.optional(),
});

export const reportSchema = z.object({
  runId: z.string(),
  fileName: z.string().nullable(),
  approvedAt: z.string(),
  rows: z.int(),
  /** The rows that no earlier report held. */
  added: z.int(),
});

export const recordSchema = z.object({
  version: z.literal(1),
  /** In the order of approval. */
  reports: z.array(reportSchema),
  themes: z.array(themeSchema),
});

export type KnownTheme = z.infer<typeof themeSchema>;
export type ProjectRecord = z.infer<typeof recordSchema>;

export const nextNumberIn = ({ themes }: ProjectRecord) =>
  1 + themes.reduce((most, { number }) => Math.max(most, number), 0);

/** Returns a function that follows a theme's number through its merges. It may end at one that was dropped. */
export function heirsIn({
  themes,
}: Pick<ProjectRecord, "themes">): (number: number) => KnownTheme | undefined {
  const byNumber = new Map(themes.map((theme) => [theme.number, theme]));
  const heirOf = (number: number): KnownTheme | undefined => {
    const theme = byNumber.get(number);
    return theme?.retired?.into ? heirOf(theme.retired.into) : theme;
  };
  return heirOf;
}

/** Those of these themes, or their heirs, that stand. */
export function standingIn(record: Pick<ProjectRecord, "themes">): (numbers: Iterable<number>) => number[] {
  const heirOf = heirsIn(record);
  return (numbers) => [
    ...new Set(Array.from(numbers, heirOf).flatMap((heir) => (heir && !heir.retired ? heir.number : []))),
  ];
}
