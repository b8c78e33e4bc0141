import { useQuery } from "@tanstack/react-query";
import type { ComponentType } from "react";
import { runPath } from "@/components/api/client";
import { readTextStart } from "@/components/api/read-text";
import { formatBytes } from "@/components/ui/format";
import { Loaded } from "@/components/ui/states";
import { TextOrJson } from "@/components/ui/text-or-json";
import type { Payload } from "@/server/runtime/events";
import { LongText } from "./long-text";

const MOST_BYTES = 64 * 2 ** 20;
const LONGEST_AT_A_GLANCE = 4000;
const LONGEST_FOR_A_VIEWER = 512 * 1024;

interface Look {
  /** What the text is, for a screen reader and a saved file. */
  label?: string;
  /** Shows it in place of plain text, unless it is too long to lay out whole. */
  as?: ComponentType<{ text: string }>;
  /** Offers find and download however short it is. */
  withTools?: boolean;
}

export function PayloadView({ runId, payload, ...look }: { runId: string; payload: Payload } & Look) {
  if (typeof payload === "string") return <TextView text={payload} {...look} />;
  return <StoredText href={runPath(runId, "blobs", payload.sha256)} {...look} />;
}

export function TextView({
  text,
  href,
  label = "Text",
  as: View,
  withTools,
}: { text: string; href?: string } & Look) {
  if (View && text.length <= LONGEST_FOR_A_VIEWER) return <View text={text} />;
  if (text === "") return <p className="text-ink-faint">Empty.</p>;
  return text.length <= LONGEST_AT_A_GLANCE && !withTools ? (
    <TextOrJson text={text} />
  ) : (
    <LongText text={text} label={label} href={href} />
  );
}

/** A text that never changes, from its address. */
export function StoredText({ href, ...look }: { href: string } & Look) {
  const query = useQuery({
    queryKey: ["stored text", href],
    queryFn: () => readTextStart(href, MOST_BYTES),
    staleTime: "static",
    gcTime: 10_000,
  });
  return (
    <Loaded what="the text" query={query}>
      {({ text, cut }) => (
        <>
          {cut && (
            <p className="mb-2 text-ink-soft">
              This is the first {formatBytes(MOST_BYTES)}. The download has it all.
            </p>
          )}
          <TextView text={text} href={href} {...look} />
        </>
      )}
    </Loaded>
  );
}
