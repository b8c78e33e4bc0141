import { GitFork } from "lucide-react";
import { useState } from "react";
import { useMay } from "@/components/projects/current-project";
import { Button } from "@/components/ui/button";
import { ForkDialog } from "./fork-dialog";
import { useRunDetail } from "./use-fork";

/** Offers a new run that keeps all that came before event `seq`, and does the work from there again. */
export function ForkFrom({ runId, seq }: { runId: string; seq: number }) {
  const mayRun = useMay("contribute");
  const run = useRunDetail(runId).data;
  // Kept from the click, since the selection may move on under an open dialog.
  const [atSeq, setAtSeq] = useState<number | null>(null);
  if (!mayRun || !run || run.role === "child") return null;
  return (
    <>
      <Button aria-haspopup="dialog" className="print:hidden" onClick={() => setAtSeq(Math.max(1, seq - 1))}>
        <GitFork aria-hidden />
        Fork from here
      </Button>
      {atSeq !== null && (
        <ForkDialog run={run} atSeq={atSeq} onMove={setAtSeq} onClose={() => setAtSeq(null)} />
      )}
    </>
  );
}
