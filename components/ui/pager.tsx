import { Button } from "./button";
import { useUrlState } from "./use-url-state";

/** For a list that is newest first, and keeps its `cursor` in the address. */
export function Pager({ nextCursor }: { nextCursor: string | null | undefined }) {
  const [params, updateUrl] = useUrlState();
  if (!params.has("cursor") && !nextCursor) return null;
  return (
    <nav aria-label="Pages" className="flex justify-end gap-2">
      <Button disabled={!params.has("cursor")} onClick={() => updateUrl({ cursor: null }, "push")}>
        Newest
      </Button>
      <Button disabled={!nextCursor} onClick={() => updateUrl({ cursor: nextCursor ?? null }, "push")}>
        Older
      </Button>
    </nav>
  );
}
