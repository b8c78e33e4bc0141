import { readFileSync } from "node:fs";
import { sha256 } from "@/server/runtime/hash";

/** A kind of run. All runs of one kind must yield the same documents, though each has its own `label`. */
export interface Job {
  name: string;
  /** Its share of the load. */
  weight: number;
  file(label: string): { name: string; text: string };
  request: { plugin: string; planner: string; grants?: string[]; input?: object };
}

// The last line makes each upload new to the database, and reaches no document.
const notes = (label: string) => ({
  name: "notes.md",
  text: `# Plan\n\nShip on Friday.\n\n## Risks\n\nIt is late.\n\n${label} ${sha256(label).repeat(100)}\n`,
});

const COMPLAINTS = ["The bike would not unlock", "The map crashes as I zoom", "Please add a receipt"];
const reviews = () => ({
  name: "reviews.csv",
  text: `review\n${Array.from({ length: 45 }, (_, at) => `${COMPLAINTS[at % 3]} at dock ${at + 1}.\n`).join("")}`,
});

const log = () => ({
  name: "checkout.log",
  text: readFileSync("plugins/log_diagnosis/sample/checkout.log", "utf8"),
});

const summary = (planner: string) => ({ plugin: "file_summary", planner });

export const JOBS: Job[] = [
  { name: "outline", weight: 3, file: notes, request: summary("workflow") },
  { name: "summary", weight: 5, file: notes, request: summary("stepwise") },
  { name: "post", weight: 7, file: notes, request: { ...summary("stepwise"), grants: ["post_message"] } },
  { name: "explore", weight: 3, file: notes, request: summary("parallel") },
  { name: "diagnosis", weight: 1, file: log, request: { plugin: "log_diagnosis", planner: "workflow" } },
  {
    name: "feedback",
    weight: 1,
    file: reviews,
    request: { plugin: "feedbacklens", planner: "workflow", input: { textColumns: ["review"] } },
  },
];

/** A call, or what to say with none. */
type Step = [tool: string, args: object] | string;

/** What the model does in each turn. A goal opens with its job's name, and a child's with `look`. */
export function scriptFor(goal: string, results: string[]): Step[] {
  const read: Step = ["read_text", { fromLine: 1, toLine: 7 }];
  // So a result that was lost or changed shows in the documents.
  const firstResult = sha256(results[0] ?? "");
  const write: Step[] = [
    ["analyze_structure", {}],
    ["write_summary", { markdown: `# Summary\n\nIt read ${firstResult}.` }],
  ];
  switch (goal.split(" ")[0]) {
    case "post":
      return [read, ["post_message", { destination: "team", text: goal }], ...write];
    case "explore": {
      const tasks = ["plan", "risks"].map((title) => ({ title, task: `look at the ${title} for ${goal}` }));
      return [["explore", { tasks }], ...write];
    }
    case "look":
      return [read, `I read ${firstResult}.`];
    default:
      return [read, ...write];
  }
}
