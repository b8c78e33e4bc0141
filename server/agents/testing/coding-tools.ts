// A step of the coding model's script, as a call to one of the tools that its caller offers.
import type { CodingStep } from "./coding-model";

type Tools = Map<string, Record<string, unknown>>;
type Call = [name: string, args: object | string];

const SHELLS = [
  "exec_command",
  "run_shell_command",
  "run_command",
  "bash",
  "execute_shell_command",
  "Bash",
  "exec",
];
const HAND_INS = { submit_change: "summary", write_design: "markdown" };

/** Each tool's name, with its parameters. */
export function toolsOf(body): Tools {
  // Codex's newer models have theirs among the input, in namespaces.
  const listed = body.tools ?? body.input?.flatMap((item) => item.tools ?? []) ?? [];
  const declared = listed.flatMap((tool) => tool.functionDeclarations ?? tool.tools ?? tool.function ?? tool);
  return new Map(
    declared.map((tool) => [tool.name, (tool.parameters ?? tool.parametersJsonSchema)?.properties ?? {}]),
  );
}

/** Undefined if the step is plain text to this caller. */
export function callFor(step: CodingStep, tools: Tools): Call | undefined {
  if ("run" in step) return shell(step.run, tools);
  if ("write" in step) return write(step.write, step.content, tools);
  const handIn = Object.entries(HAND_INS).find(([name]) => tools.has(name));
  return handIn && "say" in step ? [handIn[0], { [handIn[1]]: step.say }] : undefined;
}

function shell(command: string, tools: Tools): Call {
  const name = SHELLS.find((each) => tools.has(each)) ?? "run_command";
  const forCodex = { cmd: command, login: false, yield_time_ms: 30_000 };
  if (name === "exec_command") return [name, forCodex];
  if (name === "exec") return [name, `text(await tools.exec_command(${JSON.stringify(forCodex)}))`];
  return [name, { command, ...(tools.get(name)?.description && { description: "A scripted command" }) }];
}

function write(file: string, content: string, tools: Tools): Call {
  const parameters = tools.get("write_file");
  if (parameters) return ["write_file", { [parameters.file_path ? "file_path" : "path"]: file, content }];
  if (tools.has("exec_command") && content.endsWith("\n")) {
    const added = content
      .slice(0, -1)
      .split("\n")
      .map((line) => `+${line}`)
      .join("\n");
    return shell(
      `apply_patch <<'PATCH'\n*** Begin Patch\n*** Add File: ${file}\n${added}\n*** End Patch\nPATCH`,
      tools,
    );
  }
  const [name, text] = [file, content].map((each) => `'${each.replaceAll("'", "'\\''")}'`);
  return shell(`mkdir -p "$(dirname ${name})" && printf %s ${text} > ${name}`, tools);
}
