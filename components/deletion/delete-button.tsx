import { useMutation, useQuery } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { useState } from "react";
import { getJson, request } from "@/components/api/client";
import { Button } from "@/components/ui/button";
import { formatCount, formatNumber } from "@/components/ui/format";
import { Modal } from "@/components/ui/modal";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import type { DeletionPlan } from "@/server/workbench/shapes/deletion";

interface Props {
  kind: "run" | "file" | "requirement" | "project";
  id: string;
  name: string;
  onDeleted(): unknown;
}

const GOES: Record<Exclude<keyof DeletionPlan["goes"], "underWay">, [noun: string, rest?: string]> = {
  files: ["uploaded file"],
  requirements: ["requirement"],
  runs: ["run", ", with all documents and events"],
  followUps: ["follow-up run"],
  childRuns: ["child run"],
  questions: ["question"],
  evaluations: ["evaluation"],
  trials: ["evaluation run"],
  revisions: ["edit"],
  comments: ["comment"],
  approvals: ["approval"],
  notes: ["note"],
  members: ["membership"],
};

/** Opens a dialog that says what would go and what would stay, and deletes only from there. */
export function DeleteButton(props: Props) {
  const { kind, name } = props;
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button
        variant={kind === "project" ? "secondary" : "quiet"}
        aria-haspopup="dialog"
        aria-label={kind === "file" ? `Delete ${name}` : `Delete ${kind}`}
        className="print:hidden"
        onClick={() => setOpen(true)}
      >
        <Trash2 aria-hidden />
        {kind === "project" ? "Delete project" : <span className="max-sm:sr-only">Delete</span>}
      </Button>
      {isOpen && <DeleteDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

function DeleteDialog({ kind, id, name, onDeleted, onClose }: Props & { onClose(): void }) {
  const path = `/api/${kind}s/${encodeURIComponent(id)}`;
  const plan = useQuery({
    queryKey: ["deletion", id],
    queryFn: () => getJson<DeletionPlan>(`${path}/deletion`),
    gcTime: 0,
  });
  const deletion = useMutation({
    mutationFn: () => request(path, { method: "DELETE" }),
    onSuccess: () => onDeleted(),
  });
  const [typed, setTyped] = useState("");
  const isBusy = deletion.isPending || deletion.isSuccess;
  const isOffered = plan.data?.refusal === null;
  const isConfirmed = kind !== "project" || typed.trim() === name;
  return (
    <Modal
      title={`Delete the ${kind} “${name}”?`}
      description="It is deleted for everyone. This cannot be undone."
      onClose={onClose}
    >
      <form
        className="space-y-4"
        onSubmit={(event) => {
          event.preventDefault();
          if (isOffered && isConfirmed && !isBusy) deletion.mutate();
        }}
      >
        <Loaded what="what goes with it" query={plan}>
          {(data) => (data.refusal ? <Notice tone="warning">{data.refusal}</Notice> : <Plan {...data} />)}
        </Loaded>
        {isOffered && kind === "project" && (
          <label className="grid gap-1 font-medium">
            Type the project’s name to confirm
            <input
              className="control font-normal"
              autoComplete="off"
              value={typed}
              onChange={({ target }) => setTyped(target.value)}
            />
          </label>
        )}
        {deletion.error && <Notice tone="danger">{deletion.error.message}</Notice>}
        <div className="flex justify-end gap-2">
          <Button onClick={onClose}>{deletion.isIdle ? "Keep it" : "Back"}</Button>
          {isOffered && (
            <Button type="submit" disabled={!isConfirmed} aria-disabled={isBusy} className="text-danger">
              <Trash2 aria-hidden />
              {isBusy ? "Deleting…" : "Delete for good"}
            </Button>
          )}
        </div>
      </form>
    </Modal>
  );
}

function Plan({ goes: { underWay, ...goes }, stays }: DeletionPlan) {
  const counts = new Map(Object.entries(goes));
  const going = Object.entries(GOES).flatMap(([key, [noun, rest = ""]]) => {
    const count = counts.get(key);
    return count ? formatCount(count, noun) + rest : [];
  });
  return (
    <>
      <List title="What goes" lines={going} />
      {underWay > 0 && (
        <Notice tone="warning">
          {underWay === 1
            ? "One run has not ended, and is"
            : `${formatNumber(underWay)} runs have not ended, and are`}{" "}
          stopped.
        </Notice>
      )}
      <List title="What stays" lines={stays} />
    </>
  );
}

function List({ title, lines }: { title: string; lines: string[] }) {
  return (
    <div>
      <h3 className="font-semibold">{title}</h3>
      <ul aria-label={title} className="mt-1 list-disc space-y-0.5 pl-5 text-ink-soft">
        {lines.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
    </div>
  );
}
