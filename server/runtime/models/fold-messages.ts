import type { ModelMessage } from "../ports";

/**
 * Every turn sends the whole conversation again. This folds over a request's messages, and goes on from the
 * last result if they begin with the very objects that gave it, after the same `head`. That result is kept
 * for as long as the first message lives.
 */
export function foldMessages<Result>(
  start: (head: string) => Result,
  add: (soFar: Result, added: ModelMessage[], isFirst: boolean) => Result,
): (head: string, messages: ModelMessage[]) => Result {
  const latest = new WeakMap<ModelMessage, { head: string; messages: ModelMessage[]; result: Result }>();
  return (head, messages) => {
    const [first] = messages;
    if (!first) return start(head);
    const known = latest.get(first);
    const goesOn = known?.head === head && known.messages.every((each, index) => each === messages[index]);
    const added = messages.slice(goesOn ? known.messages.length : 0);
    const soFar = goesOn ? known.result : start(head);
    const result = added.length > 0 ? add(soFar, added, !goesOn) : soFar;
    latest.set(first, { head, messages: [...messages], result });
    return result;
  };
}
