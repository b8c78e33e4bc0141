import { findIn, stretchesOf } from "@/components/ui/text-pages";

/** The text, with each stretch marked that is `find` in any case. */
export function Marked({ text, find = "" }: { text: string; find: string | undefined }) {
  return stretchesOf(text, { from: 0, to: text.length }, findIn(text, find)).map((stretch) =>
    stretch.match ? <mark key={stretch.from}>{stretch.text}</mark> : stretch.text,
  );
}
