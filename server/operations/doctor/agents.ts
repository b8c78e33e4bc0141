import { createAgents } from "../../agents";
import type { Config } from "../../config";
import type { Diagnosis } from "../../runtime/contract";
import { ok, warning } from "./diagnosis";

/** Nothing is said unless a repository is configured. It contacts none of them. */
export async function diagnoseAgents(config: Config): Promise<Diagnosis[]> {
  const { repositories, sandbox, runtimes } = createAgents(config);
  if (repositories.list().length === 0) return [];
  const confined = await sandbox.availability();
  if (!confined.available)
    return [warning("Sandbox", "Missing, so no task in a repository can run", confined.reason)];

  const configured = (await runtimes()).filter(({ model }) => model);
  const none = configured.length + config.runners.length === 0;
  return [
    ok("Sandbox", confined.reason),
    ...repositories.list().map(({ name, branch, check }) => {
      const subject = `Repository ${name}`;
      try {
        repositories.token(name);
      } catch (error) {
        return warning(subject, "It has no token", error instanceof Error ? error.message : String(error));
      }
      return check
        ? ok(subject, `${branch}, checked with ${check}`)
        : warning(subject, "Changes to it are not tested", `Set repositories.${name}.check.`);
    }),
    ...configured.map(({ id, available, reason }) =>
      available ? ok(`Runtime ${id}`, reason) : warning(`Runtime ${id}`, "Not available", reason),
    ),
    ...(none
      ? [warning("Runtimes", "None is configured", "Configure a model, or an agent under `agents`.")]
      : []),
  ];
}
