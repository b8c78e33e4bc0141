import clsx from "clsx";
import {
  BadgeCheck,
  Circle,
  CircleCheck,
  CircleDashed,
  CircleMinus,
  CirclePause,
  CircleSlash,
  CircleX,
  FilePenLine,
  LoaderCircle,
  type LucideIcon,
  MessageSquareWarning,
  ShieldAlert,
  ShieldCheck,
  TimerOff,
} from "lucide-react";
import { Badge, TONES, type Tone } from "./badge";

const look = (label: string, tone: Tone, icon: LucideIcon) => ({ label, tone, icon });

/** Every state that the workbench shows gets its word, colour and icon here. */
const STATUSES = {
  queued: look("Queued", "neutral", CircleDashed),
  running: look("Running", "info", LoaderCircle),
  waiting_input: look("Needs input", "warning", CirclePause),
  waiting_approval: look("Needs permission", "warning", CirclePause),
  succeeded: look("Succeeded", "success", CircleCheck),
  failed: look("Failed", "danger", CircleX),
  cancelled: look("Cancelled", "neutral", CircleSlash),
  timed_out: look("Timed out", "danger", TimerOff),

  pending: look("Not started", "neutral", Circle),
  waiting: look("Waiting", "warning", CirclePause),
  done: look("Done", "success", CircleCheck),
  skipped: look("Skipped", "neutral", CircleMinus),
  denied: look("Denied", "neutral", CircleSlash),
  interrupted: look("Interrupted", "warning", CircleSlash),

  draft: look("Draft", "warning", FilePenLine),
  approved: look("Approved", "success", BadgeCheck),
  changes_requested: look("Changes requested", "warning", MessageSquareWarning),
  rejected: look("Rejected", "danger", CircleX),

  ci_none: look("No checks", "neutral", CircleMinus),
  ci_pending: look("Pending", "info", CircleDashed),
  ci_passing: look("Passing", "success", CircleCheck),
  ci_failing: look("Failing", "danger", CircleX),

  verified: look("Verified", "success", ShieldCheck),
  unverified: look("Unverified", "warning", ShieldAlert),
};
export type StatusName = keyof typeof STATUSES;

export function statusLabel(status: StatusName): string {
  return STATUSES[status].label;
}

/** Shows a status as a tinted `badge`, as an `icon` whose word only screen readers get, or as plain `text`. */
export function Status({ status, as = "badge" }: { status: StatusName; as?: "badge" | "icon" | "text" }) {
  const { label, tone, icon: Icon } = STATUSES[status];
  const icon = (
    <Icon
      aria-hidden
      className={clsx(
        "shrink-0",
        as === "badge" ? "size-3.5" : "size-4",
        TONES[tone].text,
        status === "running" && "motion-safe:animate-spin",
      )}
    />
  );
  if (as === "badge")
    return (
      <Badge tone={tone}>
        {icon}
        {label}
      </Badge>
    );
  return (
    <span
      className="relative inline-flex shrink-0 items-center gap-1.5 whitespace-nowrap align-top"
      title={label}
    >
      {icon}
      <span className={clsx(as === "icon" && "sr-only")}>{label}</span>
    </span>
  );
}
