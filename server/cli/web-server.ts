import { createServer, type Server } from "node:http";
import { type Application, openApplication } from "../application";
import type { Config } from "../config";
import type { DataFolder } from "../data-folder";
import { inPackage } from "../package-root";
import { ADDRESS_HEADER } from "../workbench/shapes/access";
import { type Listen, listen } from "./listen";

export interface WebServer {
  url: string;
  application: Application;
  stop(): Promise<void>;
}

// Node's default of five minutes would cut off a large upload on a slow line.
const REQUEST_TIMEOUT_MS = 60 * 60_000;

/** The application and Next in this process. Its worker is left for the caller to set going. */
export async function startWebServer(
  config: Config,
  folder: DataFolder,
  { host, port, enqueue }: Listen & { enqueue: boolean },
): Promise<WebServer> {
  const server = createServer({ requestTimeout: REQUEST_TIMEOUT_MS });
  const { port: boundPort, url } = await listen(server, { host, port });

  // The port is taken first, as that fails fastest. Requests that come early wait for the rest.
  const starting = openApplication(config, folder, { enqueue }).then(async (application) => {
    globalThis.runlensWorkbench = application.workbench;
    return { application, ...(await startNext(server, { host, port: boundPort })) };
  });
  server.on("request", (request, response) => {
    request.headers[ADDRESS_HEADER] = request.url;
    starting.then(
      ({ handle }) => handle(request, response),
      () => response.destroy(),
    );
  });
  const { application, closeNext } = await starting;

  return {
    url,
    application,
    async stop() {
      server.close().closeAllConnections();
      await Promise.all([application.close(), closeNext()]);
    },
  };
}

async function startNext(httpServer: Server, { host, port }: Listen) {
  const dev = process.env.RUNLENS_DEV === "1";
  // React and Next read these as they load.
  Object.assign(process.env, { NODE_ENV: dev ? "development" : "production", NEXT_TELEMETRY_DISABLED: "1" });
  const { default: next } = await import("next");
  const app = next({ dev, dir: inPackage(), hostname: host, port, httpServer });
  // Next prints how long its configuration took to load, and has no option against it.
  const { log } = console;
  console.log = () => {};
  await app.prepare().finally(() => {
    console.log = log;
  });
  return { handle: app.getRequestHandler(), closeNext: () => app.close() };
}
