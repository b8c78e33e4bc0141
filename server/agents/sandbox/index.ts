import { AgentError } from "../../runtime/agents/ports";
import type { Availability } from "../availability";
import { bubblewrap } from "./bubblewrap";
import type { Mechanism } from "./mechanism";
import { probe } from "./probe";
import type { Sandbox } from "./sandbox";
import { seatbelt } from "./seatbelt";
import { type SandboxSettings, sandboxSchema } from "./settings";
import { supervise } from "./supervise";

const MECHANISMS: Partial<Record<NodeJS.Platform, Mechanism>> = { linux: bubblewrap, darwin: seatbelt };

const NONE =
  "This system has no sandbox. Run the worker on Linux with bubblewrap (WSL 2 will do), or on macOS.";

export function createSandbox(given: Partial<SandboxSettings> = {}): Sandbox {
  const settings = { ...sandboxSchema.parse({}), hidden: [], ...given };
  const mechanism = MECHANISMS[process.platform];
  if (!mechanism)
    return {
      availability: async () => ({ available: false, reason: NONE }),
      start: () => Promise.reject(new AgentError("no_sandbox", NONE)),
    };

  const start: Sandbox["start"] = (confinement, signal) =>
    supervise(mechanism, settings, confinement, signal);
  let known: Promise<Availability> | undefined;
  function availability({ name, remedy }: Mechanism): Promise<Availability> {
    known ??= probe(start).then(
      () => ({ available: true, reason: `Code runs in ${name}.` }),
      (error: Error) => {
        // Asked again, so that mending it needs no restart.
        known = undefined;
        const cause = error.message.replace(/\.$/, "");
        return { available: false, reason: `The sandbox, ${name}, does not work here: ${cause}. ${remedy}` };
      },
    );
    return known;
  }

  return {
    availability: () => availability(mechanism),
    async start(confinement, signal) {
      const { available, reason } = await availability(mechanism);
      if (!available) throw new AgentError("no_sandbox", reason);
      return start(confinement, signal).catch((error) => {
        if (error instanceof AgentError || signal.aborted) throw error;
        throw new AgentError("sandbox_failed", `The sandbox could not start a program: ${error.message}.`);
      });
    },
  };
}
