import type { KeyboardEvent } from "react";

/** Each line of the legend, with the command of each of its keys. An object lists its digits first. */
export const KEYS = [
  { does: "Move", keys: { ArrowUp: "previous", ArrowDown: "next" }, brief: true },
  { does: "Move by a page", keys: { PageUp: "previousPage", PageDown: "nextPage" } },
  { does: "First and last line", keys: { Home: "first", End: "last" } },
  { does: "Fold", keys: { ArrowLeft: "close", ArrowRight: "open" }, brief: true },
  { does: "Collapse or expand all", keys: { c: "closeAll", e: "openAll" } },
  { does: "Next or previous error or match", keys: { n: "nextMatch", p: "previousMatch" }, brief: true },
  { does: "Details", keys: { Enter: "details" }, brief: true },
  { does: "Follow the newest", keys: { Escape: "follow" }, brief: true },
  { does: "Search", keys: { "/": "search" }, brief: true },
  { does: "Errors only", keys: { x: "errorsOnly" } },
  { does: "Raw events", keys: { r: "raw" } },
  { does: "Zoom", keys: { "+": "zoomIn", "-": "zoomOut" }, brief: true },
  { does: "Zoom to the whole run, or to the line", keys: { "0": "zoomToRun", z: "zoomToLine" } },
  { does: "Earlier or later", keys: { "[": "earlier", "]": "later" } },
  { does: "All keys", keys: { "?": "legend" } },
] as const;

type ValuesOf<Keys> = Keys extends unknown ? Keys[keyof Keys] : never;
export type Command = ValuesOf<(typeof KEYS)[number]["keys"]>;

const COMMANDS = new Map<string, Command>([
  ...KEYS.flatMap(({ keys }) => Object.entries<Command>(keys)),
  // On many keyboards, "+" without its Shift.
  ["=", "zoomIn"],
]);

/** The browser keeps its own shortcuts. AltGr, which some keyboards need for brackets, is not one of them. */
export function commandOf(event: KeyboardEvent): Command | undefined {
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  return isShortcut ? undefined : COMMANDS.get(event.key);
}
