import { openApplication } from "../application";
import { readConfig } from "../config";
import { DataFolder } from "../data-folder";
import { logAsService } from "../log/configure";
import { SetupError } from "../setup-error";
import { exitIfStuck, interrupted } from "./signals";

/** A worker with no web app. */
export async function work(): Promise<void> {
  const config = readConfig(process.env);
  if (!config.databaseUrl) {
    throw new SetupError(
      "A worker needs DATABASE_URL, since only one process can open the embedded database. `runlens serve` has a worker of its own.",
    );
  }
  logAsService();
  const application = await openApplication(config, new DataFolder(config.home), { enqueue: true });
  const stopping = interrupted();
  await application.worker.serveQueue();
  console.log("The worker is ready.");

  await stopping;
  exitIfStuck();
  await application.close();
}
