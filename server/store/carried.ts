// A `Carried` row is what holds the blobs that it lists, and whatever changes one notes them for the next sweep.
// No run holds them for it: a step has the text of every approved run before its own, and must go with any of them.
import { fileRefSchema, type RunBrief } from "../runtime/events";
import { lockBlobs } from "./blob-store";
import type { Transaction } from "./database";

type Files = RunBrief["files"];

export interface CarriedStep {
  projectId: string;
  runId: string;
  /** Every run that went into it, its own included. */
  madeFrom: string[];
}

/** Holds one more blob for a step that is still being written, and has no key until it is whole. */
export async function holdForStep(tx: Transaction, step: CarriedStep, file: Files[number]): Promise<boolean> {
  const held = await openStep(tx, step);
  if (held) await tx.carried.update({ where: { runId: step.runId }, data: { files: [...held, file] } });
  return held !== null;
}

/** Replaces the run's step, and releases what only the old one held. False if some of what it rests on is gone. */
export async function keepStep(
  tx: Transaction,
  step: CarriedStep,
  key: string,
  files: Files,
): Promise<boolean> {
  const hashes = new Set(files.map(({ sha256 }) => sha256));
  if ((await lockBlobs(tx, step.projectId, [...hashes])).length < hashes.size) return false;
  const held = await openStep(tx, step);
  if (!held) return false;
  await tx.carried.update({ where: { runId: step.runId }, data: { key, files } });
  const sha256 = { in: held.map((file) => file.sha256).filter((hash) => !hashes.has(hash)) };
  const released = await tx.blob.findMany({ where: { projectId: step.projectId, sha256 } });
  await tx.leftover.createMany({ data: released.map(({ id }) => ({ kind: "blob", subjectId: id })) });
  return true;
}

/** Drops every step that these locked runs may have gone into, even under an approval that was withdrawn since. */
export async function dropStepsFrom(tx: Transaction, runIds: string[]): Promise<void> {
  await tx.$executeRaw`
    WITH dropped AS (
      DELETE FROM runlens."Carried" USING runlens."Run" AS run
      WHERE run.id = "runId" AND (run."projectId", run.plugin) IN (
        SELECT gone."projectId", gone.plugin FROM runlens."Run" AS gone
        JOIN runlens."Review" AS review ON review."runId" = gone.id AND review.decision = 'approve'
        WHERE gone.id = ANY(${runIds}))
      RETURNING run."projectId", files)
    INSERT INTO runlens."Leftover" (kind, "subjectId")
    SELECT DISTINCT 'blob', blob.id FROM dropped, json_array_elements(files) AS file, runlens."Blob" AS blob
    WHERE blob."projectId" = dropped."projectId" AND blob.sha256 = file->>'sha256'`;
}

/** Locks the row and clears its key. A deletion of one of its runs either came first, which gives null, or waits. */
async function openStep(tx: Transaction, { runId, madeFrom }: CarriedStep): Promise<Files | null> {
  const runs = await tx.$queryRaw<unknown[]>`
    SELECT id FROM runlens."Run" WHERE id = ANY(${madeFrom}) ORDER BY id FOR KEY SHARE`;
  if (runs.length < madeFrom.length) return null;
  const { files } = await tx.carried.upsert({
    where: { runId },
    create: { runId, key: "", files: [] },
    update: { key: "" },
  });
  return fileRefSchema.array().parse(files);
}
