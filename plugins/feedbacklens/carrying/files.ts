import { PROJECT_FOLDER, type WorkspaceReader } from "@/server/runtime/contract";
import { type ProjectRecord, recordSchema } from "./record";

export const RECORD_PATH = `${PROJECT_FOLDER}themes.json`;
export const EXAMPLES_PATH = `${PROJECT_FOLDER}examples.bin`;
export const HISTORY_PATH = `${PROJECT_FOLDER}rows.bin`;

/** Private to a run, and read when it is carried forward: its labels before any edit, and its rows' vectors. */
export const FOUND_LABELS_PATH = "labels-found.bin";
export const MEANINGS_PATH = "meanings.bin";

/** What a project's approved reports have left. */
export interface Project {
  record: ProjectRecord;
  /** These two are packed. */
  examples: Uint8Array | undefined;
  history: Uint8Array | undefined;
}

export async function readRecord(files: WorkspaceReader): Promise<ProjectRecord | null> {
  const text = await files.read(RECORD_PATH);
  return text === undefined ? null : recordSchema.parse(JSON.parse(text));
}

export async function readProject(files: WorkspaceReader): Promise<Project | null> {
  const record = await readRecord(files);
  if (!record) return null;
  const [examples, history] = await Promise.all(
    [EXAMPLES_PATH, HISTORY_PATH].map((path) => files.readBytes(path)),
  );
  return { record, examples, history };
}
