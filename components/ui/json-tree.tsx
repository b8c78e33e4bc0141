import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { useState } from "react";
import { formatCount, formatNumber } from "./format";

const PAGE = 100;
const LONGEST_STRING = 600;
const LARGEST_OPEN_AT_FIRST = 12;

/** Renders only what is open, a page of entries at a time, so that the size of `value` does not matter. */
export function JsonTree({ value, openDepth = 1 }: { value: unknown; openDepth?: number }) {
  return (
    <div className="wrap-anywhere font-mono text-xs leading-6 [font-variant-ligatures:none]">
      {isBranch(value) ? <Entries value={value} openDepth={openDepth} /> : <Leaf value={value} />}
    </div>
  );
}

function isBranch(value: unknown): value is object {
  return typeof value === "object" && value !== null && sizeOf(value) > 0;
}

function sizeOf(value: object): number {
  return Array.isArray(value) ? value.length : Object.keys(value).length;
}

function Entries({ value, openDepth }: { value: object; openDepth: number }) {
  const [shown, setShown] = useState(PAGE);
  const entries = Array.isArray(value)
    ? Object.entries(value.slice(0, shown))
    : Object.entries(value).slice(0, shown);
  const hidden = sizeOf(value) - entries.length;
  return (
    <ul>
      {entries.map(([name, child]) => (
        <li key={name}>
          {isBranch(child) ? (
            <Branch name={name} value={child} openDepth={openDepth} />
          ) : (
            <div className="pl-4">
              <span className="text-ink-soft">{name}:</span> <Leaf value={child} />
            </div>
          )}
        </li>
      ))}
      {hidden > 0 && (
        <li className="pl-4">
          <button type="button" className="link font-sans" onClick={() => setShown(shown + PAGE)}>
            Show {Math.min(PAGE, hidden)} more of {formatNumber(hidden)}
          </button>
        </li>
      )}
    </ul>
  );
}

function Branch({ name, value, openDepth }: { name: string; value: object; openDepth: number }) {
  const [open, setOpen] = useState(openDepth > 0 && sizeOf(value) <= LARGEST_OPEN_AT_FIRST);
  return (
    <>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="focus-inset flex w-full items-center rounded-sm text-left hover:bg-subtle"
      >
        <ChevronRight
          aria-hidden
          className={clsx("mr-0.5 size-3.5 shrink-0 text-ink-faint", open && "rotate-90")}
        />
        <span className="max-w-3/4 shrink-0 text-ink-soft">{name}:</span>{" "}
        <span className="ml-2 w-0 flex-1 truncate text-ink-faint">{glimpse(value, open)}</span>
      </button>
      {open && (
        <div className="ml-1.5 border-l pl-2">
          <Entries value={value} openDepth={openDepth - 1} />
        </div>
      )}
    </>
  );
}

/** What tells one folded object from its neighbours: its first few plain values. */
function glimpse(value: object, open: boolean): string {
  if (Array.isArray(value)) return formatCount(value.length, "item");
  const plain = open ? [] : Object.entries(value).filter(([, child]) => typeof child !== "object");
  const first = plain.slice(0, 4).map(([name, child]) => `${name}: ${String(child).slice(0, 80)}`);
  return first.join(", ") || formatCount(sizeOf(value), "field");
}

function Leaf({ value }: { value: unknown }) {
  const [whole, setWhole] = useState(false);
  if (typeof value !== "string") return <span className="text-info">{JSON.stringify(value)}</span>;
  const cut = !whole && value.length > LONGEST_STRING;
  return (
    <>
      <span className="whitespace-pre-wrap text-success">
        "{cut ? `${value.slice(0, LONGEST_STRING)}…` : value}"
      </span>{" "}
      {cut && (
        <button type="button" className="link font-sans" onClick={() => setWhole(true)}>
          Show all
        </button>
      )}
    </>
  );
}
