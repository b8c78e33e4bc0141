import { type ComponentType, createContext, type ReactNode, use, useMemo, useState } from "react";
import type { PluginViewProps } from "@/components/ui/plugin-view";
import type { Theme } from "../../documents";
import { SaveStatus, type Saving, useSaving } from "./saving";

export interface DialogProps {
  editor: Editor;
  onClose(): void;
}

export interface Editor extends Saving {
  themes: Theme[];
  isReviewer: boolean;
  /** Opens a dialog above the whole view, where it outlives the theme or item that it is about. */
  ask<Props>(Dialog: ComponentType<Props & DialogProps>, props: Props): void;
}

const EditorContext = createContext<Editor | null>(null);
const CommentsContext = createContext<PluginViewProps["Comments"]>(() => null);

/** Null for someone who only reads. */
export const useEditor = () => use(EditorContext);

export function CommentsOn(props: { subject: string; label: string }) {
  const Comments = use(CommentsContext);
  return <Comments {...props} />;
}

type ProviderProps = Pick<PluginViewProps, "edit" | "isReviewer" | "Comments"> & {
  themes: Theme[];
  children: ReactNode;
};

export function EditorProvider({ edit, isReviewer, Comments, themes, children }: ProviderProps) {
  const [dialog, setDialog] = useState<{ render(props: DialogProps): ReactNode }>();
  const { saving, status } = useSaving(edit);
  const editor = useMemo<Editor | null>(
    () =>
      saving && {
        ...saving,
        themes,
        isReviewer,
        ask: (Dialog, props) => setDialog({ render: (given) => <Dialog {...props} {...given} /> }),
      },
    [saving, themes, isReviewer],
  );
  return (
    <CommentsContext value={Comments}>
      <EditorContext value={editor}>{children}</EditorContext>
      {editor && dialog?.render({ editor, onClose: () => setDialog(undefined) })}
      {editor && <SaveStatus {...status} />}
    </CommentsContext>
  );
}
