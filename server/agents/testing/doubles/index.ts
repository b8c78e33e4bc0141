// These two agents take too long to install, so a double stands in for each unless a variable names the real one.
import { fileURLToPath } from "node:url";

const double = (name: string) => fileURLToPath(new URL(`bin/${name}.mjs`, import.meta.url));

export const DSH_COMMAND = process.env.TEST_DSH?.split(" ") ?? [double("dsh")];
export const AGENTSCOPE_COMMAND = [process.env.TEST_AGENTSCOPE ?? double("agentscope"), "$SERVICE"];
