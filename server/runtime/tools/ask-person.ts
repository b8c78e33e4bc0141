import { z } from "zod";
import { Pause } from "../failure";
import { defineBuiltIn } from "./built-in-tool";

export const askPerson = defineBuiltIn({
  name: "ask_person",
  description:
    "Asks the user a question, and waits for the answer, which may take hours. Use it only when the goal is unclear and a wrong guess would waste the work.",
  arguments: z.object({
    question: z.string().trim().min(1).max(2000),
    choices: z
      .array(z.string().trim().min(1).max(200))
      .max(6)
      .default([])
      .describe("Likely answers, the likeliest first."),
  }),
  isFor: ({ parent }) => parent === null,
  async answer({ question, choices }, { journal }, { key, answer }) {
    if (answer?.kind === "text") return { output: `The user answered: ${answer.text}` };
    if (!journal.state.brief.unattended) throw new Pause({ for: "answer", key, question, choices });
    const [assumed] = choices;
    return {
      output: `Nobody is there to answer. ${assumed ? `Assume: ${assumed}` : "Assume what is likeliest, and say so in the documents."}`,
      notes: [
        `The model asked "${question}" With nobody to answer, it was told to assume ${assumed ? `"${assumed}"` : "what is likeliest"}.`,
      ],
    };
  },
});
