import { createServer } from "node:http";
import { openApplication } from "../application";
import { readConfig } from "../config";
import { DataFolder } from "../data-folder";
import { logAsService } from "../log/configure";
import { workerRoutes } from "../operations/worker-routes";
import { SetupError } from "../setup-error";
import { describeModels } from "./describe-models";
import { listen } from "./listen";
import { exitIfStuck, interrupted } from "./signals";

/** A worker with no web app. */
export async function work({ host, port }: { host: string; port?: number }): Promise<void> {
  const config = readConfig(process.env);
  if (!config.databaseUrl) {
    throw new SetupError(
      "A worker needs DATABASE_URL, since only one process can open the embedded database. `runlens serve` has a worker of its own.",
    );
  }
  logAsService();
  const application = await openApplication(config, new DataFolder(config.home), { enqueue: true });
  const { operations, ownerKey } = application.workbench;
  const probes =
    port === undefined
      ? undefined
      : await listen(createServer(workerRoutes(operations.health, ownerKey)), { host, port }).catch(
          async (error) => {
            await application.close();
            throw error;
          },
        );
  const stopping = interrupted();
  await application.worker.serveQueue();
  const where = probes ? ` Its health and metrics are at ${probes.url}` : "";
  console.log(`The worker is ready.${where}\nModel: ${describeModels(config.models)}`);

  await stopping;
  exitIfStuck();
  await application.close();
}
