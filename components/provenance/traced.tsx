import { type ReactNode, useMemo } from "react";
import type { Manifest } from "@/server/workbench/api";
import { OriginDrawer } from "./origin-drawer";
import { TracedRun } from "./use-origin";

/** Lets whatever is inside it show how a part of these documents was made. */
export function Traced(props: { runId: string; manifest: Manifest; children: ReactNode }) {
  const { runId, manifest, children } = props;
  const version = `${manifest.revision}:${manifest.digest}`;
  const traced = useMemo(() => ({ runId, version }), [runId, version]);
  return (
    <TracedRun value={traced}>
      {children}
      <OriginDrawer />
    </TracedRun>
  );
}
