import { readFile } from "node:fs/promises";
import { Tokenizer } from "@huggingface/tokenizers";

/** Both models were trained on texts of at most this many tokens. */
const MOST_TOKENS = 128;
/** More than those tokens can cover in any real text. It bounds the work on a huge one. */
const MOST_CHARACTERS = 1024;

/** Gives the ids of a text's first tokens, between the model's opening and closing marks. */
export async function loadTokenizer(file: string): Promise<(text: string) => number[]> {
  const tokenizer = new Tokenizer(JSON.parse(await readFile(file, "utf8")), {});
  return (text) => {
    const ids: number[] = tokenizer.encode(text.slice(0, MOST_CHARACTERS)).ids;
    ids.splice(MOST_TOKENS - 1, ids.length - MOST_TOKENS);
    return ids;
  };
}
