/** The text, with each stretch marked that is `find` in any case. */
export function Marked({ text, find }: { text: string; find: string | undefined }) {
  if (!find) return text;
  const pattern = new RegExp(`(${find.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")})`, "iu");
  return text.split(pattern).map((stretch, index) =>
    // biome-ignore lint/suspicious/noArrayIndexKey: stretches repeat, and are never reordered
    index % 2 ? <mark key={index}>{stretch}</mark> : stretch,
  );
}
