import { agentRequest } from "./agent-request";
import { askPerson } from "./ask-person";
import type { BuiltInTool } from "./built-in-tool";
import { explore } from "./explore";
import { readResult, readSkillFile } from "./read-on";
import { writeTodos } from "./todos";

export const BUILT_IN_TOOLS: BuiltInTool[] = [
  writeTodos,
  explore,
  askPerson,
  readResult,
  readSkillFile,
  agentRequest,
];
