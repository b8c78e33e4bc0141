import { MessagesSquare } from "lucide-react";
import { use } from "react";
import { Badge } from "@/components/ui/badge";
import { formatCount } from "@/components/ui/format";
import { EmptyState, Loaded } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import type { Thread } from "@/server/workbench/shapes/comments";
import { DiscussionContext } from "./discussion";

/** All of a draft's threads, the open ones first. */
export function ThreadList() {
  const discussion = use(DiscussionContext);
  if (!discussion) return null;
  return (
    <div className="card overflow-hidden">
      <Loaded what="the comments" query={discussion.threads}>
        {({ threads }) =>
          threads.length === 0 ? (
            <EmptyState icon={MessagesSquare} title="No comments yet">
              To start a thread, use the speech bubble beside a part of the result, or beside any passage
              under Documents.
            </EmptyState>
          ) : (
            <ul aria-label="Threads" className="divide-y">
              {threads
                .toSorted((a, b) => Number(a.resolved) - Number(b.resolved))
                .map((thread) => (
                  <Row
                    key={thread.subject}
                    thread={thread}
                    onOpen={() => discussion.open({ subject: thread.subject, label: thread.label })}
                  />
                ))}
            </ul>
          )
        }
      </Loaded>
    </div>
  );
}

function Row({
  thread: { label, document, outdated, resolved, comments },
  onOpen,
}: {
  thread: Thread;
  onOpen(): void;
}) {
  const last = comments.at(-1);
  return (
    <li className="relative space-y-1 px-4 py-3 hover:bg-subtle/60">
      <div className="flex items-center gap-2">
        <button
          type="button"
          aria-haspopup="dialog"
          dir="auto"
          onClick={onOpen}
          className="mr-auto min-w-0 truncate rounded-xs text-left font-medium after:absolute after:inset-0"
        >
          {label}
        </button>
        {outdated && <Badge tone="warning">Outdated</Badge>}
        {resolved && <Badge tone="success">Resolved</Badge>}
      </div>
      {last && (
        <>
          <p className="line-clamp-3 whitespace-pre-wrap text-ink-soft">
            <bdi className="font-medium text-ink">{last.author.name}:</bdi> <bdi>{last.text}</bdi>
          </p>
          <p className="text-ink-faint text-xs">
            {document && `${document} · `}
            {formatCount(comments.length, "comment")} · <Time at={last.createdAt} />
          </p>
        </>
      )}
    </li>
  );
}
