import { Ban, Check, PackageCheck, Pencil, RotateCcw } from "lucide-react";
import type { MenuAction } from "@/components/ui/action-menu";
import { Button } from "@/components/ui/button";
import type { Item } from "../../documents";
import type { Status } from "../../vocabulary";
import { type Editor, useEditor } from "./editor";
import { Reject, Reword } from "./item-dialogs";
import { Controls } from "./parts";
import { ThemeControls } from "./theme-controls";

function actionsOn(item: Item, editor: Editor): MenuAction[] {
  const decide = (status: Status, verb: string) => () =>
    editor.report(editor.save({ type: "decide_item", itemId: item.id, status }, `${verb}: ${item.title}`));
  const actions = [
    { to: "accepted", label: "Accept", icon: Check, run: decide("accepted", "Accept") },
    { to: "rejected", label: "Reject…", icon: Ban, run: () => editor.ask(Reject, { item }) },
    { to: "shipped", label: "Mark shipped", icon: PackageCheck, run: decide("shipped", "Mark shipped") },
    { label: "Reword…", icon: Pencil, run: () => editor.ask(Reword, { item }) },
  ];
  // Reopening takes the place of the decision that it undoes, so that no button moves under the pointer.
  const reopen = { label: "Reopen", icon: RotateCcw, run: decide("open", "Reopen") };
  return actions.map((action) => (action.to === item.status ? reopen : action));
}

export function ItemControls({ item, moves = [] }: { item: Item; moves?: MenuAction[] }) {
  const editor = useEditor();
  const actions = editor && [...actionsOn(item, editor), ...moves];
  return <Controls subject={item.id} noun="item" label={item.title} actions={actions} />;
}

/** Under an open item, where its evidence has just been read: the menu's actions as buttons, and its themes. */
export function ItemToolbar({ item }: { item: Item }) {
  const editor = useEditor();
  if (!editor) return null;
  return (
    <div className="space-y-1.5 pt-1 print:hidden">
      <div className="flex flex-wrap gap-1.5">
        {actionsOn(item, editor).map(({ label, icon: Icon, run }, place) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a button keeps the focus when it turns into "Reopen"
          <Button key={place} onClick={run}>
            {Icon && <Icon aria-hidden className="text-ink-faint" />}
            {label}
          </Button>
        ))}
      </div>
      {editor.themes
        .filter(({ id }) => item.themeIds.includes(id))
        .map((theme) => (
          <p key={theme.id} className="flex min-w-0 items-center gap-1 text-ink-soft text-xs">
            <span className="truncate">
              Theme: <bdi>{theme.name}</bdi>
            </span>
            <ThemeControls theme={theme} />
          </p>
        ))}
    </div>
  );
}
