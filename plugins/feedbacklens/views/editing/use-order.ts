import { ArrowDown, ArrowUp, ArrowUpToLine } from "lucide-react";
import { useState } from "react";
import type { MenuAction } from "@/components/ui/action-menu";
import type { Backlog } from "../../documents";
import { useEditor } from "./editor";

/** The items in their order. A move shows before it is saved, so that the next one can build on it. */
export function useOrder(backlog: Backlog) {
  const editor = useEditor();
  const [unsaved, setUnsaved] = useState<string[]>([]);
  const first = unsaved.flatMap((wanted) => backlog.items.find(({ id }) => id === wanted) ?? []);
  const items = [...new Set([...first, ...backlog.items])];
  const placed = first.length || backlog.placed;

  async function save(itemIds: string[], what: string) {
    setUnsaved(itemIds);
    await editor?.report(editor.save({ type: "reorder_items", itemIds }, what));
    setUnsaved((latest) => (latest === itemIds ? [] : latest));
  }

  function movesAt(from: number): MenuAction[] {
    const item = items[from];
    // What nobody raised in the period stays last.
    if (!editor || !item?.inPeriod.count) return [];
    const move = (to: number) => () => {
      const order = items.toSpliced(from, 1).toSpliced(to, 0, item);
      // Only the items down to this one are pinned, besides those that already were.
      const pinned = order.slice(0, Math.max(to + 1, from < placed ? placed : placed + 1));
      save(
        pinned.map(({ id }) => id),
        `Move to place ${to + 1}: ${item.title}`,
      );
    };
    return [
      from > 0 && { label: "Move up", icon: ArrowUp, keys: "Alt+ArrowUp", run: move(from - 1) },
      (items[from + 1]?.inPeriod.count ?? 0) > 0 && {
        label: "Move down",
        icon: ArrowDown,
        keys: "Alt+ArrowDown",
        run: move(from + 1),
      },
      from > 1 && { label: "Move to the top", icon: ArrowUpToLine, run: move(0) },
    ].filter((action) => action !== false);
  }

  return { items, placed, movesAt, reset: editor && (() => save([], "Order by score")) };
}
