import Link from "next/link";
import { Notice } from "@/components/ui/notice";
import type { Wait } from "@/server/runtime/events";

type Call = NonNullable<Extract<Wait, { for: "approval" }>["inOriginal"]>;

const WHAT_HAPPENED: Record<Call["outcome"], string> = {
  made: "The original run has already made",
  in_doubt: "The original run may have made",
  pending: "The original run was about to make",
};

/** Warns whoever must approve a fork's call. */
export function CallInOriginal({ call: { runId, seq, outcome, sameArguments } }: { call: Call }) {
  return (
    <Notice
      tone={sameArguments ? "danger" : "warning"}
      title={`${WHAT_HAPPENED[outcome]} ${sameArguments ? "this very call" : "a call of this tool, with other arguments"}`}
    >
      Allowing this one could do it twice.{" "}
      <Link href={`/runs/${runId}?tab=timeline&event=${seq}`} className="link">
        See the original’s call
      </Link>
    </Notice>
  );
}
