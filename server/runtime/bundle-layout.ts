// Where things are in a run's zip, beside the documents and the manifest at its top.
export const SOURCE_FOLDER = "source/";
export const JOURNAL_FOLDER = "journal/";
export const HISTORY_PATH = `${JOURNAL_FOLDER}history.json`;
export const STANDING_PATH = "STANDING.txt";

const folderOf = (childId?: string) => (childId ? `${JOURNAL_FOLDER}children/${childId}/` : JOURNAL_FOLDER);
export const eventsPathOf = (childId?: string) => `${folderOf(childId)}events.jsonl`;
export const turnsPathOf = (childId?: string) => `${folderOf(childId)}turns.jsonl`;
