// The native runtime's file and shell tools. Each is a command in the sandbox, so no path or link leads out of it.
import { z } from "zod";
import { type Capability, type CommandResult, type Tool, ToolError } from "../contract";
import type { Assignment } from "./shapes";

const COMMAND_MS = 10 * 60_000;
// The first call also makes the clone.
const CLONING_MS = 10 * 60_000;
const LINES_AT_ONCE = 400;

// No argument of a program can hold a NUL.
const text = z.string().regex(/^[^\0]*$/, "must not hold a NUL");
const path = text.min(1).max(1000).describe("From the repository's root.");

const REPLACE_ONCE = `
const fs = require("node:fs");
const { path, oldText, newText } = JSON.parse(fs.readFileSync(0, "utf8"));
const fail = (message) => { console.log(message); process.exit(1); };
process.on("uncaughtException", (error) => fail(error.message));
const file = fs.readFileSync(path);
const [before, after] = [oldText, newText].map((text) =>
  Buffer.from(file.includes("\\r\\n") && !file.includes(oldText) ? text.replace(/\\r?\\n/g, "\\r\\n") : text));
const at = file.indexOf(before);
if (at < 0) fail("oldText is not in the file. Read it again, and copy the text exactly.");
if (file.includes(before, at + 1)) fail("oldText is in the file more than once. Give more of the lines around it.");
fs.writeFileSync(path, Buffer.concat([file.subarray(0, at), after, file.subarray(at + before.length)]));`;

const NUMBERED_LINES = `NR > to { print "(The file goes on. Read on from line " NR ".)"; exit }
NR >= from { print NR ": " $0 }
END { if (NR < from) print "(The file has " NR " lines.)" }`;

function checkoutTool<Arguments>(
  tool: Pick<Tool<unknown, Arguments>, "name" | "description" | "arguments"> & {
    needs: Capability;
    command(args: Arguments): { command: string[]; stdin?: string };
    answer(result: CommandResult): string;
  },
): Tool<unknown, Arguments> & { needs: Capability } {
  return {
    ...tool,
    effect: tool.needs === "read_code" ? "read" : "write",
    timeoutMs: CLONING_MS + COMMAND_MS,
    async run(args, { checkout }) {
      if (!checkout) throw new Error("This run has no checkout.");
      const { command, stdin } = tool.command(args);
      return tool.answer(await checkout.run(command, { stdin, timeoutMs: COMMAND_MS }));
    },
  };
}

function ending({ exitCode, stoppedBy }: CommandResult): string {
  return stoppedBy ? `It was stopped at its limit of ${stoppedBy}.` : `Exit code ${exitCode}.`;
}

const outputOr = (whenSilent: string) => (result: CommandResult) => {
  if (result.exitCode !== 0) throw new ToolError(result.output.trim() || ending(result));
  return result.output || whenSilent;
};

const GIT = ["git", "-c", "core.quotePath=false"];

const TOOLS: (Tool & { needs: Capability })[] = [
  checkoutTool({
    name: "list_files",
    description: "Lists the repository's files, or those in a folder or that match a pattern such as *.ts.",
    needs: "read_code",
    arguments: z.object({ path: path.default(".") }),
    command: (args) => ({ command: [...GIT, "ls-files", "-co", "--exclude-standard", "--", args.path] }),
    answer: outputOr("No file matches."),
  }),
  checkoutTool({
    name: "search_code",
    description: "Finds the lines that match an extended regular expression, each as path:line:text.",
    needs: "read_code",
    arguments: z.object({ pattern: text.min(1).max(1000), path: path.default(".") }),
    command: (args) => ({
      command: [...GIT, "grep", "--untracked", "-nIE", "-e", args.pattern, "--", args.path],
    }),
    answer: (result) => (result.exitCode === 1 ? "No line matches." : outputOr("")(result)),
  }),
  checkoutTool({
    name: "read_file",
    description: `Returns up to ${LINES_AT_ONCE} lines of a file, each after its number.`,
    needs: "read_code",
    arguments: z.object({ path, fromLine: z.int().min(1).default(1) }),
    command: ({ path, fromLine }) => ({
      command: [
        ...["sh", "-c", 'exec awk -v from="$2" -v to="$3" "$4" < "$1"', "read_file"],
        ...[path, String(fromLine), String(fromLine + LINES_AT_ONCE - 1), NUMBERED_LINES],
      ],
    }),
    answer: outputOr(""),
  }),
  checkoutTool({
    name: "write_file",
    description: "Makes a file, or replaces all that is in one.",
    needs: "write_code",
    arguments: z.object({ path, content: z.string() }),
    command: ({ path, content }) => ({
      command: ["sh", "-c", 'mkdir -p -- "$(dirname -- "$1")" && cat > "$1"', "write_file", path],
      stdin: content,
    }),
    answer: outputOr("Written."),
  }),
  checkoutTool({
    name: "edit_file",
    description: "Replaces a stretch of text that occurs exactly once in a file.",
    needs: "write_code",
    arguments: z.object({ path, oldText: z.string().min(1), newText: z.string() }),
    command: (args) => ({
      command: [process.execPath, "--input-type=commonjs", "-e", REPLACE_ONCE],
      stdin: JSON.stringify(args),
    }),
    answer: outputOr("Replaced."),
  }),
  checkoutTool({
    name: "delete_file",
    description: "Removes a file.",
    needs: "write_code",
    arguments: z.object({ path }),
    command: ({ path }) => ({ command: ["rm", "--", path] }),
    answer: outputOr("Removed."),
  }),
  checkoutTool({
    name: "run_command",
    description: `Runs a shell command in the repository's root, for up to ${COMMAND_MS / 60_000} minutes.`,
    needs: "run_commands",
    arguments: z.object({ command: text.min(1).max(20_000) }),
    command: ({ command }) => ({ command: ["sh", "-c", command] }),
    answer: (result) => `${ending(result)}\n${result.output}`,
  }),
];

/** Those that a task's capabilities allow. An outside agent has its own. */
export function checkoutToolsFor(assignment: Assignment | undefined): Tool[] {
  if (assignment?.runtime !== "native") return [];
  return TOOLS.filter(({ needs }) => assignment.capabilities.includes(needs));
}

export const CHECKOUT_TOOL_NAMES = TOOLS.map(({ name }) => name);
