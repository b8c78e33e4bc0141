import { notePlugin } from "./note-plugin";

let lastWord = "one";

const [count, write] = notePlugin().plugin.tools;

/** Not crash-safe: its first tool hands a word to its second in memory. */
export const { plugin: forgetful } = notePlugin({
  tools: [
    {
      ...count,
      run(args, context) {
        lastWord = "three";
        return count.run(args, context);
      },
    },
    { ...write, run: ({ path, text }, context) => write.run({ path, text: `${text} ${lastWord}` }, context) },
  ],
});
