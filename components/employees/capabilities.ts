import type { Capability } from "@/server/runtime/contract/coding";

export const CAPABILITIES: Record<Capability, { verb: string; title: string; means: string }> = {
  read_code: { verb: "read code", title: "Read code", means: "In its own clone. Every task needs this." },
  write_code: {
    verb: "change code",
    title: "Change code",
    means: "In its own clone. Nothing is pushed until a person approves.",
  },
  run_commands: { verb: "run commands", title: "Run commands", means: "Such as the tests, in the sandbox." },
  network: {
    verb: "use the network",
    title: "Use the network",
    means: "Only to reach the hosts that the repository lists.",
  },
};

const list = new Intl.ListFormat("en-GB");

/** Such as "read code and run commands". */
export function inWords(capabilities: Capability[]): string {
  const verbs = Object.entries(CAPABILITIES).flatMap(([name, { verb }]) =>
    capabilities.some((each) => each === name) ? verb : [],
  );
  return list.format(verbs) || "do nothing";
}
