import { useQuery } from "@tanstack/react-query";
import type { ComponentType } from "react";
import { runPath } from "@/components/api/client";
import { readTextStart } from "@/components/api/read-text";
import { formatBytes } from "@/components/ui/format";
import { Loaded } from "@/components/ui/states";
import { TextOrJson } from "@/components/ui/text-or-json";
import type { BlobRef, Payload } from "@/server/runtime/events";

const MOST_BYTES = 512 * 1024;

type Viewer = ComponentType<{ text: string }>;

export function PayloadView({
  runId,
  payload,
  as: View = TextOrJson,
}: {
  runId: string;
  payload: Payload;
  as?: Viewer;
}) {
  return typeof payload === "string" ? (
    <View text={payload} />
  ) : (
    <StoredPayload runId={runId} blob={payload} as={View} />
  );
}

function StoredPayload({ runId, blob, as: View }: { runId: string; blob: BlobRef; as: Viewer }) {
  const path = runPath(runId, "blobs", blob.sha256);
  const query = useQuery({
    queryKey: ["blob", blob.sha256],
    queryFn: () => readTextStart(path, MOST_BYTES),
    staleTime: "static",
  });
  return (
    <Loaded what="the payload" query={query}>
      {({ text, cut }) => (
        <>
          {cut && (
            <p className="mb-2 text-ink-soft">
              Showing the first {formatBytes(MOST_BYTES)} of {formatBytes(blob.size)}.{" "}
              <a download href={path} className="link">
                Download it all
              </a>
            </p>
          )}
          <View text={text} />
        </>
      )}
    </Loaded>
  );
}
