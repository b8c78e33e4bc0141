// Where things are in a run's zip, beside the documents and the manifest at its top.
export const SOURCE_FOLDER = "source/";
export const JOURNAL_FOLDER = "journal/";
export const EVENTS_PATH = `${JOURNAL_FOLDER}events.jsonl`;
export const HISTORY_PATH = `${JOURNAL_FOLDER}history.json`;
export const STANDING_PATH = "STANDING.txt";
