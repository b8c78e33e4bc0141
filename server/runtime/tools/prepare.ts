import { z } from "zod";
import type { Tool } from "../contract";
import type { Failure, RunBrief, ToolCall } from "../events";
import { denial } from "./permission";

export type Prepared = { ok: true; tool: Tool; args: unknown } | { ok: false; error: Failure };

const ISSUES_SHOWN = 10;

/** Finds a call's tool, parses its arguments and asks permission. A refusal says what to change. */
export function prepareCall(call: ToolCall, argumentText: string, tools: Tool[], brief: RunBrief): Prepared {
  const tool = tools.find(({ name }) => name === call.tool);
  if (!tool) {
    const offered = brief.tools.map(({ name }) => name).join(", ");
    return refuse("unknown_tool", `There is no tool "${call.tool}". Choose from: ${offered}.`);
  }
  if (call.cutOff) {
    return refuse(
      "cut_off",
      "The arguments were cut off at the output limit, so nothing ran. Send shorter ones.",
    );
  }
  let json: unknown;
  try {
    // Some servers send nothing at all for a tool that takes no arguments.
    json = JSON.parse(argumentText.trim() || "{}");
  } catch (error) {
    return refuse(
      "invalid_arguments",
      `The arguments are not valid JSON (${String(error)}). Send one JSON object.`,
    );
  }
  const parsed = tool.arguments.safeParse(json);
  if (!parsed.success) {
    const issues = z.prettifyError({ issues: parsed.error.issues.slice(0, ISSUES_SHOWN) });
    return refuse("invalid_arguments", `The arguments do not fit ${tool.name}:\n${issues}`);
  }
  const denied = denial(tool, brief.skill);
  return denied ? refuse("permission_denied", denied) : { ok: true, tool, args: parsed.data };
}

function refuse(code: string, message: string): Prepared {
  return { ok: false, error: { code, message } };
}
