import { z } from "zod";
import { fileField, type SourceContext } from "@/server/runtime/contract";
import type { FeedbackFile } from "./reading/feedback";

export const inputSchema = z.object({
  file: fileField({
    title: "Feedback export",
    description: "A CSV or TSV file with one review, ticket or survey response in each row.",
    accept: [".csv", ".tsv", ".txt"],
  }),
  textColumns: z.array(z.string().min(1)).max(50).optional().meta({
    title: "Text columns",
    description:
      "The columns that hold what people wrote, by letter or name. Leave empty to have them found.",
  }),
});

export type Input = z.infer<typeof inputSchema>;

export async function fileOf(context: SourceContext & { input: Input }): Promise<FeedbackFile> {
  return { source: await context.source(), textColumns: context.input.textColumns };
}
