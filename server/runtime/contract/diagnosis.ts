/** One line of `runlens doctor`. A `warning` leaves RunLens working, and a `failure` does not. */
export type Diagnosis = { subject: string; found: string } & (
  | { level: "ok" }
  | { level: "warning" | "failure"; advice: string }
);
