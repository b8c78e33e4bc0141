/** What the form shows of an uploaded file before a run starts. */
export interface Preview {
  /** One line, such as "2,419 rows, 4 columns". */
  summary: string;
  /** What the plugin would assume, or what the user should know. */
  notes: string[];
  /**
   * Options for input fields that depend on the file, by field name, with those now in effect marked. A
   * field with an empty list does not apply to this file, and the form leaves it out.
   */
  choices: Record<string, { value: string; label: string; selected: boolean }[]>;
  /** What the file leaves open, each answered by one of its field's `choices`. A run can start without. */
  questions?: { field: string; text: string }[];
  /** Why a run cannot start with these choices, if so. The user can still change them. */
  problem: string | null;
  /** What its tools expect to send to the model, if they will use one. */
  modelEstimate?: { calls: number; tokens: number };
  excerpt:
    | { kind: "text"; text: string }
    | {
        kind: "table";
        /** `selected` marks the main columns, and `role` says in a word what any column is used for. */
        columns: { id: string; name: string; selected: boolean; role?: string }[];
        rows: { row: number; cells: string[] }[];
      };
}
