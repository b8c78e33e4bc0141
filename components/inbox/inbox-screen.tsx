"use client";
import { CircleCheck, Inbox } from "lucide-react";
import Link from "next/link";
import { useEffect, useRef, useState } from "react";
import { NoteCard } from "@/components/notes/note-card";
import { runName } from "@/components/runs/run-name";
import { WaitPanel } from "@/components/runs/wait-panel";
import { EmptyState, LoadError, Loading } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import type { InboxItem, InboxList } from "@/server/workbench/shapes/inbox";
import { useInbox } from "./use-inbox";

const SHOWN = 50;

const idOf = (item: InboxItem) => (item.kind === "run" ? item.run.id : item.note.id);

export function InboxScreen() {
  const inbox = useInbox(SHOWN);
  // What an earlier visit left in the cache would show up as just dealt with.
  const data = inbox.isFetchedAfterMount ? inbox.data : undefined;
  return (
    <div className="mx-auto max-w-4xl space-y-4">
      <div>
        <h1 className="font-semibold text-xl tracking-tight">Inbox</h1>
        <p className="mt-0.5 text-ink-soft">
          Runs that wait for a person, and notes that a model has proposed. The oldest come first.
        </p>
      </div>
      {inbox.error && <LoadError what="the inbox" query={inbox} />}
      {data ? <Items {...data} /> : !inbox.error && <Loading what="the inbox" />}
    </div>
  );
}

/** An item that has been dealt with keeps its place, with the keyboard's focus and any refusal of the answer. */
function Items({ items, total }: InboxList) {
  const [seen, setSeen] = useState(items);
  const fresh = items.filter((item) => !seen.some((each) => idOf(each) === idOf(item)));
  if (fresh.length > 0) setSeen([...seen, ...fresh]);
  return (
    <>
      <ul aria-label="Inbox" className="space-y-5 empty:hidden">
        {seen.map((item) => {
          const current = items.find((each) => idOf(each) === idOf(item));
          return <Item key={idOf(item)} item={current ?? item} waits={current !== undefined} />;
        })}
      </ul>
      {total > items.length && (
        <p className="text-ink-soft">
          These are the oldest {items.length} of {total.toLocaleString("en")}. More follow as you answer them.
        </p>
      )}
      {total === 0 && (
        <div className="card">
          <EmptyState icon={Inbox} title="Nothing waits for you">
            A run that needs a permission or an answer, or whose step keeps failing, appears here.
          </EmptyState>
        </div>
      )}
    </>
  );
}

function Item({ item, waits }: { item: InboxItem; waits: boolean }) {
  const element = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (!waits && document.activeElement === document.body) element.current?.focus({ preventScroll: true });
  }, [waits]);
  return (
    <li ref={element} tabIndex={-1} className="space-y-1.5 outline-none">
      <div className="flex items-baseline gap-3">
        <h2 className="min-w-0 flex-1 truncate">
          {item.kind === "run" ? (
            <>
              <Link href={`/runs/${item.run.id}`} className="link font-semibold">
                {runName(item.run)}
              </Link>
              {item.run.goal && <span className="text-ink-soft"> · {item.run.goal}</span>}
            </>
          ) : (
            <>
              <span className="font-semibold">A note for later runs</span>
              {!waits && <span className="text-ink-soft"> · {item.note.text}</span>}
            </>
          )}
        </h2>
        <span role="status" className="shrink-0 text-ink-faint text-xs">
          {waits ? (
            item.kind === "run" && <Time at={item.since} />
          ) : (
            <>
              <CircleCheck aria-hidden className="mr-1 inline size-3.5 align-[-2px] text-success" />
              No longer waiting
            </>
          )}
        </span>
      </div>
      {item.kind === "run" ? (
        <WaitPanel run={waits ? item.run : { ...item.run, wait: null }} />
      ) : (
        waits && <NoteCard note={item.note} />
      )}
    </li>
  );
}
