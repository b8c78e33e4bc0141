import { diffWordsWithSpace } from "diff";
import type { Line } from "../patch";

export interface Stretch {
  text: string;
  differs: boolean;
}

const MOST_WORD_EDITS = 12;

/** Names the characters that draw nothing or reorder a line, so that code cannot look other than it is. */
export function visible(text: string): string {
  return text.replace(/(?!\t)[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu, (character) =>
    character === "\r" ? "␍" : `⟨U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}⟩`,
  );
}

/** Where some lines give way to as many others, marks the words that differ in each pair. */
export function stretchesOf(lines: Line[]): { line: Line; stretches: Stretch[] }[] {
  const rows = lines.map((line) => ({ line, stretches: [{ text: visible(line.text), differs: false }] }));
  const marks = lines.map(({ kind }) => ({ removed: "-", added: "+", same: " ", note: " " })[kind]).join("");
  for (const { index, 1: removed = "", 2: added = "" } of marks.matchAll(/(-+)(\+*)/g)) {
    for (let offset = 0; removed.length === added.length && offset < added.length; offset++) {
      const [before, after] = [rows[index + offset], rows[index + removed.length + offset]];
      if (!before || !after) continue;
      const words = diffWordsWithSpace(before.line.text, after.line.text, { maxEditLength: MOST_WORD_EDITS });
      if (!words) continue;
      const side = (without: "added" | "removed") =>
        words
          .filter((word) => !word[without])
          .map((word) => ({ text: visible(word.value), differs: word.added || word.removed }));
      [before.stretches, after.stretches] = [side("added"), side("removed")];
    }
  }
  return rows;
}
