import { z } from "zod";
import { defineTask, defineTool, type ToolContext, ToolError } from "@/server/runtime/contract";
import { repeated } from "../checks/differences";
import {
  ANALYSIS_PATH,
  actionSchema,
  analysisSchema,
  BACKLOG_PATH,
  REPORT_PATH,
  ROWS_PATH,
} from "../documents";
import type { Input } from "../input";
import { buildBacklog } from "../publishing/backlog";
import { digestOf, toJson } from "../publishing/digest";
import { readLines } from "../publishing/rows-file";
import { proseGuard } from "./prose";
import { required, TIMEOUT_MS, themeById } from "./shared";

const LISTED_ITEMS = 25;

const backlogArguments = z.strictObject({
  items: z
    .array(
      z.strictObject({
        themeIds: z.array(z.string()).min(1),
        title: z.string().trim().min(1).max(120).optional().describe("Default: the first theme's name."),
        description: z
          .string()
          .trim()
          .min(1)
          .max(600)
          .optional()
          .describe("What goes wrong and what to do, with no figures or quotes."),
        action: actionSchema.optional(),
      }),
    )
    .max(100)
    .optional()
    .describe("Default: one item for each problem theme."),
});

export const backlogTask = defineTask(
  "backlog",
  (given: z.infer<typeof backlogArguments> & { analysis: string; rows: string }) => {
    const analysis = analysisSchema.parse(JSON.parse(given.analysis));
    const lines = readLines(given.rows);
    const problems = analysis.themes.filter(({ role }) => role === "problem");
    const guard = proseGuard(lines.map(({ text }) => text));
    const [twice] = repeated(given.items?.flatMap(({ themeIds }) => themeIds) ?? []);
    if (twice) throw new ToolError(`${twice} is named twice. A theme can be in one item only.`);
    const chosen = given.items?.map(({ themeIds, ...words }) => {
      const themes = themeIds.map((id) => themeById(analysis.themes, id));
      const strength = themes.find(({ role }) => role === "strength");
      if (strength)
        throw new ToolError(`${strength.id} is praise, which stays out of the backlog. Leave it out.`);
      if (words.title !== themes[0]?.name) guard("title", words.title);
      guard("description", words.description);
      return { themes, ...words };
    });
    return buildBacklog(
      analysis,
      digestOf(given.analysis),
      lines,
      chosen ?? problems.map((theme) => ({ themes: [theme] })),
    );
  },
);

export const writeBacklog = defineTool({
  name: "write_backlog",
  description: `Writes ${BACKLOG_PATH} from problem themes. You may choose and word the items; their scores and order are computed.`,
  arguments: backlogArguments,
  effect: "write",
  timeoutMs: TIMEOUT_MS,
  async run({ items }, context: ToolContext<Input>) {
    const analysis = await required(context, ANALYSIS_PATH, "find_themes");
    const rows = await required(context, ROWS_PATH, "find_themes");
    const backlog = await context.compute(backlogTask, { items, analysis, rows });
    context.workspace.write(BACKLOG_PATH, toJson(backlog));
    const outdated = (await context.workspace.read(REPORT_PATH)) !== undefined;
    return {
      itemCount: backlog.items.length,
      top: backlog.items
        .slice(0, LISTED_ITEMS)
        .map(
          ({ id, priority, score, count, title }) =>
            `${id} (${priority}, score ${score}, ${count} rows): ${title}`,
        ),
      next: outdated ? "The report is now out of date. Call write_report." : undefined,
    };
  },
});
