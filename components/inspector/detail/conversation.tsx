import { useState } from "react";
import { Badge } from "@/components/ui/badge";
import { formatCount, formatNumber } from "@/components/ui/format";
import type { RebuiltRequest, RequestPart } from "@/server/workbench/shapes/inspection";
import { Disclosure } from "./disclosure";
import { SOURCES, titleOf } from "./origins";
import { EventLink } from "./pane";
import { Box } from "./parts";
import { TextView } from "./payload-view";

const ROWS_AT_ONCE = 100;
const MOST_OPEN_AT_FIRST = 8;

export function tokensIn(parts: RequestPart[]): number {
  return parts.reduce((sum, { tokens }) => sum + tokens, 0);
}

/** A request's parts in order. What the turn before had too is folded away. */
export function Conversation({ parts, previous }: RebuiltRequest) {
  const fresh = parts.filter(({ isNew }) => isNew);
  const telling = previous
    ? fresh.filter(({ role }) => role !== null)
    : parts.filter(({ role, origin }) => role === "user" || origin === "instructions");
  const open = new Set(telling.slice(-MOST_OPEN_AT_FIRST));
  const foldOf = ({ isNew, role }: RequestPart) => (previous ? !isNew : role === null);
  return (
    <div>
      {previous && (
        <p className="mb-1 text-ink-soft">
          Since <EventLink seq={previous.seq}>the turn before</EventLink>:{" "}
          {formatCount(fresh.length, "new part")} ({formatCount(tokensIn(fresh), "token")})
          {previous.droppedParts > 0 &&
            `, and ${formatNumber(previous.droppedParts)} dropped (${formatCount(previous.droppedTokens, "token")})`}
          .
        </p>
      )}
      {runsOf(parts, foldOf).map(({ start, isFolded, items }) =>
        isFolded ? (
          <Disclosure
            key={start}
            summary={
              <>
                <span className="flex-1 text-ink-soft">
                  {previous
                    ? `${formatCount(items.length, "part")} as before`
                    : formatCount(items.length, "tool schema")}
                </span>
                <Tokens count={tokensIn(items)} />
              </>
            }
          >
            <div className="ml-1.5 border-l pl-2">
              <Rows parts={items} open={open} />
            </div>
          </Disclosure>
        ) : (
          <Rows key={start} parts={items} open={open} />
        ),
      )}
    </div>
  );
}

function runsOf(parts: RequestPart[], foldOf: (part: RequestPart) => boolean) {
  const runs: { start: number; isFolded: boolean; items: RequestPart[] }[] = [];
  for (const [start, part] of parts.entries()) {
    const [last, isFolded] = [runs.at(-1), foldOf(part)];
    if (last?.isFolded === isFolded) last.items.push(part);
    else runs.push({ start, isFolded, items: [part] });
  }
  return runs;
}

function Rows({ parts, open }: { parts: RequestPart[]; open: Set<RequestPart> }) {
  const [shown, setShown] = useState(ROWS_AT_ONCE);
  return (
    <>
      {parts.slice(0, shown).map((part, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a request's parts never move
        <Row key={index} part={part} startsOpen={open.has(part)} />
      ))}
      {parts.length > shown && (
        <button type="button" className="link my-1" onClick={() => setShown(2 * shown)}>
          Show more of the other {formatNumber(parts.length - shown)}
        </button>
      )}
    </>
  );
}

function Row({ part, startsOpen }: { part: RequestPart; startsOpen: boolean }) {
  const { role, source, origin, text, calls = [], tokens, seq, isNew } = part;
  const title = titleOf(origin);
  const label = seq ? `${title}, event ${seq}` : title;
  return (
    <Disclosure
      startsOpen={startsOpen}
      summary={
        <>
          <span className={`size-2 shrink-0 rounded-full ${SOURCES[source].colour}`} />
          <span className="truncate font-medium">{title}</span>{" "}
          <span className="mr-auto text-ink-faint text-xs">{role}</span>{" "}
          {isNew && <Badge tone="accent">New</Badge>} <Tokens count={tokens} />
        </>
      }
    >
      <Box>
        <div className="space-y-1.5">
          {(text !== "" || calls.length === 0) && <TextView text={text} label={label} />}
          {calls.map(({ tool, arguments: args }, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: as above
            <div key={index}>
              <p className="text-ink-faint text-xs">Calls {tool}</p>
              <TextView text={args} label={`${label}, call ${index + 1}`} />
            </div>
          ))}
          {seq && (
            <p className="text-ink-faint text-xs">
              From <EventLink seq={seq} />
            </p>
          )}
        </div>
      </Box>
    </Disclosure>
  );
}

function Tokens({ count }: { count: number }) {
  return <span className="shrink-0 text-ink-faint text-xs tabular-nums">{formatCount(count, "token")}</span>;
}
