import { memo } from "react";
import { Modal } from "@/components/ui/modal";
import { KEYS } from "./keys";

const SHOWN_AS: Record<string, string> = {
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
  PageUp: "Page Up",
  PageDown: "Page Down",
  Escape: "Esc",
};

function Keys({ keys }: { keys: string[] }) {
  return (
    <span className="flex shrink-0 gap-0.5">
      {keys.map((key) => (
        <kbd
          key={key}
          className="min-w-4.5 rounded-sm border bg-subtle px-1 text-center font-sans text-xs leading-4"
        >
          {SHOWN_AS[key] ?? key}
        </kbd>
      ))}
    </span>
  );
}

/** The commonest keys in a line, and all of them in a dialog. */
export const KeyLegend = memo(function KeyLegend({
  open,
  setOpen,
}: {
  open: boolean;
  setOpen(open: boolean): void;
}) {
  return (
    <div className="flex h-8 gap-4 border-t px-3 text-ink-faint text-xs max-md:hidden print:hidden">
      <ul className="flex flex-1 flex-wrap gap-x-4 overflow-hidden">
        {KEYS.filter((line) => "brief" in line).map(({ does, keys }) => (
          <li key={does} className="flex h-8 items-center gap-1.5">
            <Keys keys={Object.keys(keys)} /> {does}
          </li>
        ))}
      </ul>
      <button
        type="button"
        className="focus-inset flex items-center gap-1.5 hover:text-ink"
        onClick={() => setOpen(true)}
      >
        <Keys keys={["?"]} /> All keys
      </button>
      {open && (
        <Modal
          title="Keys of the timeline"
          description="They work while the timeline has the focus."
          onClose={() => setOpen(false)}
        >
          <dl className="divide-y">
            {KEYS.map(({ does, keys }) => (
              <div key={does} className="flex items-center justify-between gap-4 py-1">
                <dt>{does}</dt>
                <dd>
                  <Keys keys={Object.keys(keys)} />
                </dd>
              </div>
            ))}
          </dl>
          <p className="mt-3 text-ink-soft">
            Esc leads back from the details. With a mouse, drag along the ruler or hold Ctrl and scroll to
            zoom, and scroll sideways to move.
          </p>
        </Modal>
      )}
    </div>
  );
});
