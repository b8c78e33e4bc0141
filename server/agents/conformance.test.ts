import { conforms } from "./testing/conformance";
import { AGENTSCOPE_COMMAND, DSH_COMMAND } from "./testing/doubles";
import {
  CODEX_PATH,
  chatSection,
  codexSection,
  GEMINI_CLI_PATH,
  geminiSection,
  nativeSections,
} from "./testing/programs";
import { nativeOnARunner } from "./testing/runners";

conforms("native", nativeSections);
conforms("codex", (model) => ({ agents: { codex: codexSection(model) } }), { skip: !CODEX_PATH });
conforms("acp", (model) => ({ agents: { acp: geminiSection(model) } }), { skip: !GEMINI_CLI_PATH });
conforms("remote", nativeSections, { remote: nativeOnARunner });
conforms("dsh", (model) => ({ agents: { dsh: chatSection(model, DSH_COMMAND) } }));
conforms("agentscope", (model) => ({ agents: { agentscope: chatSection(model, AGENTSCOPE_COMMAND) } }));
