import { createAgents } from "../../agents";
import type { Config } from "../../config";
import type { Diagnosis } from "../../runtime/contract";
import { ok, warning } from "./diagnosis";
import { diagnoseRepositories } from "./repositories";

/** Nothing is said unless a repository is configured. */
export async function diagnoseAgents(config: Config): Promise<Diagnosis[]> {
  const { repositories, sandbox, runtimes } = createAgents(config);
  if (repositories.list().length === 0) return [];
  const asked = await diagnoseRepositories(repositories);
  const confined = await sandbox.availability();
  if (!confined.available)
    return [warning("Sandbox", "Missing, so no task in a repository can run", confined.reason), ...asked];

  const configured = (await runtimes()).filter(({ model }) => model);
  const none = configured.length + config.runners.length === 0;
  return [
    ok("Sandbox", confined.reason),
    ...asked,
    ...configured.map(({ id, available, reason }) =>
      available ? ok(`Runtime ${id}`, reason) : warning(`Runtime ${id}`, "Not available", reason),
    ),
    ...(none
      ? [warning("Runtimes", "None is configured", "Configure a model, or an agent under `agents`.")]
      : []),
  ];
}
