import { Merge, Pencil, Split, Trash2 } from "lucide-react";
import { formatCount } from "@/components/ui/format";
import { FormModal } from "@/components/ui/modal";
import type { Theme } from "../../documents";
import { LIMITS } from "../../revising/edit";
import { changeFilter, closeDrawer, openRows } from "../selection";
import { type DialogProps, useEditor } from "./editor";
import { Controls, Field } from "./parts";
import { nameOf, ThemePicker } from "./theme-picker";

export function ThemeControls({ theme, inDrawer }: { theme: Theme; inDrawer?: boolean }) {
  const editor = useEditor();
  const actions = editor && [
    { label: "Rename…", icon: Pencil, run: () => editor.ask(Rename, { theme }) },
    { label: "Merge into…", icon: Merge, run: () => editor.ask(MergeInto, { theme }) },
    ...(inDrawer ? [] : [{ label: "Split…", icon: Split, run: () => openRows({ themes: [theme.id] }) }]),
    { label: "Drop…", icon: Trash2, run: () => editor.ask(Drop, { theme }) },
  ];
  return <Controls subject={theme.id} noun="theme" label={theme.name} actions={actions} />;
}

type Props = DialogProps & { theme: Theme };

function Rename({ theme, editor, onClose }: Props) {
  return (
    <FormModal
      title="Rename the theme"
      description="Its rows stay as they are."
      action="Rename"
      onClose={onClose}
      onSubmit={(field) =>
        field("name") === theme.name ||
        editor.save(
          { type: "rename_theme", themeId: theme.id, name: field("name") },
          `Rename to “${field("name")}”`,
        )
      }
    >
      <NameField initial={theme.name} />
    </FormModal>
  );
}

export function NameField({ initial }: { initial?: string }) {
  return (
    <Field label="Name">
      <input
        name="name"
        required
        pattern=".*\S.*"
        dir="auto"
        autoComplete="off"
        maxLength={LIMITS.name}
        defaultValue={initial}
        className="control"
      />
    </Field>
  );
}

function MergeInto({ theme, editor, onClose }: Props) {
  async function merge(into: string) {
    const what = `Merge into ${nameOf(into, editor.themes)}`;
    await editor.save({ type: "merge_themes", themeIds: [theme.id], into }, what);
    // If the drawer is open, it follows the rows.
    changeFilter({ themes: [into] });
  }
  return (
    <FormModal
      title={`Merge “${theme.name}”`}
      description={`The theme that you choose takes its ${formatCount(theme.count, "row")} in the file, and keeps its own name.`}
      action="Merge"
      onClose={onClose}
      onSubmit={(field) => merge(field("theme"))}
    >
      <ThemePicker themes={editor.themes.filter(({ id }) => id !== theme.id)} />
    </FormModal>
  );
}

function Drop({ theme, editor, onClose }: Props) {
  return (
    <FormModal
      title={`Drop “${theme.name}”?`}
      description={`No row is deleted: its rows are still counted, and keep any other theme. You can undo this under History.`}
      action="Drop theme"
      onClose={onClose}
      onSubmit={() =>
        editor.save({ type: "drop_theme", themeId: theme.id }, `Drop “${theme.name}”`).then(closeDrawer)
      }
    />
  );
}
