import { spawn } from "node:child_process";
import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { WITHOUT_USER_CONFIG } from "../repositories/git";

const NAME = "/shop.git";

/** Until the test ends. Gives its origin. */
export async function listen(handle: http.RequestListener): Promise<string> {
  const server = http.createServer(handle).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** A bare repository at /shop.git, by `git http-backend`. If it is public, only a push needs the token. */
export function serveGit(folder: string, token: string, { offered = [] as string[], isPublic = false } = {}) {
  return listen(async (request, response) => {
    const { url = "", method, headers } = request;
    const { pathname, search } = new URL(url, "http://git");
    if (headers.authorization) offered.push(headers.authorization);
    if (!pathname.startsWith(`${NAME}/`)) return response.writeHead(404).end();
    const needsToken = !isPublic || url.includes("git-receive-pack");
    if (needsToken && headers.authorization !== `Basic ${btoa(`x-access-token:${token}`)}`)
      return response.writeHead(401, { "www-authenticate": 'Basic realm="git"' }).end();
    const env: Record<string, string | undefined> = {
      PATH: process.env.PATH,
      ...WITHOUT_USER_CONFIG,
      GIT_PROJECT_ROOT: folder,
      GIT_HTTP_EXPORT_ALL: "1",
      REMOTE_USER: "runlens",
      REQUEST_METHOD: method,
      PATH_INFO: pathname.slice(NAME.length),
      QUERY_STRING: search.slice(1),
      CONTENT_TYPE: headers["content-type"],
    };
    const backend = spawn("git", ["http-backend"], { env: env as NodeJS.ProcessEnv });
    request.pipe(backend.stdin.on("error", () => {}));
    const answer = await buffer(backend.stdout);
    const end = answer.indexOf("\r\n\r\n");
    response.writeHead(200, String(answer.subarray(0, end)).split(/: |\r\n/)).end(answer.subarray(end + 4));
  });
}
