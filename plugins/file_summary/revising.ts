import { z } from "zod";
import { defineRevising } from "@/server/runtime/contract";
import { MAX_SUMMARY_LENGTH, SUMMARY_PATH } from "./tools";

export const revising = defineRevising({
  edit: z.strictObject({ document: z.literal(SUMMARY_PATH), text: z.string().max(MAX_SUMMARY_LENGTH) }),
  rewritable: [SUMMARY_PATH],
  kindOf: () => "rewrote the summary",
  async apply({ document, text }, { workspace }) {
    workspace.write(document, text);
    return { summary: "Rewrote the summary", touches: [document] };
  },
  // The line diff, which every Markdown document gets, says it all.
  compare: async () => [],
});
