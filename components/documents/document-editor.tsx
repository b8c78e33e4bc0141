import { useMutation, useQuery } from "@tanstack/react-query";
import { useEditing } from "@/components/history/use-editing";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import type { PluginInfo, RunDetail } from "@/server/workbench/api";
import { documentText } from "./document-text";
import type { Rewrite } from "./use-rewrite";

interface Props extends Rewrite {
  run: RunDetail;
  plugin: PluginInfo | undefined;
  onType(text: string): void;
  onClose(): void;
}

/** For a document that its plugin lists as `rewritable`. */
export function DocumentEditor({ run, plugin, document, revision, typed, onType, onClose }: Props) {
  const original = useQuery(documentText(run.id, document));
  const { edit } = useEditing(run, plugin, revision, async () => {});
  const save = useMutation({
    mutationFn: async (text: string) => edit?.({ document: document.path, text }),
    onSuccess: onClose,
  });
  return (
    <Loaded what="the document" query={original}>
      {(text) => (
        <form
          className="space-y-3 border-b p-4 print:hidden"
          onSubmit={(event) => {
            event.preventDefault();
            if (typed === undefined) onClose();
            else if (!save.isPending) save.mutate(typed);
          }}
        >
          <textarea
            // biome-ignore lint/a11y/noAutofocus: it is opened in order to be typed in
            autoFocus={typed === undefined}
            aria-label={`Text of ${document.path}`}
            rows={16}
            className="control w-full font-mono text-xs"
            value={typed ?? text}
            onChange={({ target }) => onType(target.value)}
          />
          {save.error && (
            <Notice tone="danger" title="Not saved">
              <span className="whitespace-pre-wrap">{save.error.message}</span>
            </Notice>
          )}
          <div className="flex flex-wrap items-center gap-2">
            <Button type="submit" variant="primary">
              {save.isPending ? "Saving…" : "Save"}
            </Button>
            <Button onClick={onClose}>Cancel</Button>
            <p className="text-ink-faint text-xs">The latest saved text is below.</p>
          </div>
        </form>
      )}
    </Loaded>
  );
}
