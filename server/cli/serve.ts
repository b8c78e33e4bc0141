import open from "open";
import { readConfig } from "../config";
import { DataFolder } from "../data-folder";
import { logAsService } from "../log/configure";
import { isLoopback } from "../loopback";
import { SetupError } from "../setup-error";
import { describeModels } from "./describe-models";
import type { Listen } from "./listen";
import { exitIfStuck, interrupted } from "./signals";
import { startWebServer } from "./web-server";

export async function serve(options: Listen & { open: boolean; link?: boolean }): Promise<void> {
  const config = readConfig(process.env);
  logAsService();
  const folder = new DataFolder(config.home);
  const unlock = folder.lock();
  // A Postgres server can be shared; the embedded database cannot.
  if (!unlock && !config.databaseUrl) throw alreadyInUse(folder);

  const { url, application, stop } = await startWebServer(config, folder, { ...options, enqueue: true });
  const { ownerKey, accounts } = application.workbench;
  const stopping = interrupted();
  await application.worker.serveQueue();
  if (unlock) folder.publishAddress({ url, pass: ownerKey.issue("local"), pid: process.pid });

  const link = `${url}/auth/link?key=${ownerKey.issue("link")}`;
  // What is not a terminal may be a log that others read. There the link is only for someone who tries
  // RunLens on their own machine, and has no other way in yet.
  const showsLink =
    options.link ??
    (process.stdout.isTTY || (isLoopback(options.host) && !(await accounts.anyoneHasPassword())));
  console.log(
    [
      showsLink
        ? `RunLens is ready. Sign in with this link, good for a day:\n\n  ${link}`
        : `RunLens is ready at ${url}\nSign in with a password or the owner's token, or run \`runlens recover\` for a link.`,
      "",
      `Data:  ${config.databaseUrl ? "the Postgres server at DATABASE_URL" : folder.root}`,
      `Token: ${config.token ? "RUNLENS_TOKEN" : `in ${folder.tokenFile}`}, for the API`,
      `Model: ${describeModels(config.models)}`,
    ].join("\n"),
  );
  // The link is on the screen, so a machine with no browser loses nothing.
  if (options.open && process.stdout.isTTY) open(link).catch(() => {});

  await stopping;
  exitIfStuck();
  await stop();
  unlock?.();
}

function alreadyInUse(folder: DataFolder): SetupError {
  const address = folder.address();
  const holder = address
    ? `RunLens is already running at ${address.url} (process ${address.pid})`
    : "Another RunLens process is already running";
  return new SetupError(
    `${holder} on the data folder ${folder.root}, and has it locked.\nUse that one, stop it first, or set RUNLENS_HOME to another folder.`,
  );
}
