import { canInstallWithApt, findOnPath, installWithApt } from "./programs";

/** Rejects unless the sandbox works. Bubblewrap is installed first if the machine has none. */
export async function ensureSandbox(): Promise<string> {
  if (findOnPath("bwrap").length === 0 && canInstallWithApt()) installWithApt("bubblewrap");
  const { createSandbox } = await import("../../server/agents/sandbox");
  const { available, reason } = await createSandbox().availability();
  if (!available) throw new Error(reason);
  return reason;
}
