import { conforms } from "./testing/conformance";
import { CODEX_PATH, codexSection, GEMINI_CLI_PATH, geminiSection, nativeSections } from "./testing/programs";
import { nativeOnARunner } from "./testing/runners";

conforms("native", nativeSections);
conforms("codex", (model) => ({ agents: { codex: codexSection(model) } }), { skip: !CODEX_PATH });
conforms("acp", (model) => ({ agents: { acp: geminiSection(model) } }), { skip: !GEMINI_CLI_PATH });
conforms("remote", nativeSections, { remote: nativeOnARunner });
