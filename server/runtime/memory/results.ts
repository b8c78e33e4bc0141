export const READ_RESULT = "read_result";

/** As much of a result as a model is shown at once, from `from` on, and how to read on. */
export function partOfResult(key: string, text: string, from: number, characters: number): string {
  if (text.length - from <= characters) return text.slice(from);
  const howToReadOn = (end: number) =>
    `\n[Cut at character ${end} of ${text.length}. To read on, call ${READ_RESULT} with ${JSON.stringify({ key, from: end })}.]`;
  const part = withoutHalfCharacter(text.slice(from, from + characters - howToReadOn(text.length).length));
  return part + howToReadOn(from + part.length);
}

export function shortened(text: string, characters: number): string {
  return text.length <= characters ? text : `${withoutHalfCharacter(text.slice(0, characters))}…`;
}

/** Endpoints refuse a request that holds half a surrogate pair. */
function withoutHalfCharacter(text: string): string {
  return text.replace(/[\uD800-\uDBFF]$/, "");
}
