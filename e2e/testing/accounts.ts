import { expect } from "vitest";
import { apiOf } from "./api";

export const PASSWORD = "correct horse battery";

/** A new project, of which the owner is the admin. Resolves with its id. */
export async function createProject(server, name = "Another project", settings = {}): Promise<string> {
  const { status, body } = await apiOf(server).post("/api/projects", { name, ...settings });
  expect(status).toBe(201);
  return body.id;
}

/** The link that the owner would send to someone. */
export async function invitationLink(server, role = "member", project = "default"): Promise<string> {
  const { status, body } = await apiOf(server).post(`/api/projects/${project}/invitations`, { role });
  expect(status).toBe(201);
  return body.link;
}

/** A request as a page of this server makes it. */
export function fromPage(
  server,
  path: string,
  { method = "POST", body = undefined, cookie = "", headers = {} } = {},
) {
  return fetch(`${server.url}${path}`, {
    method,
    body: JSON.stringify(body),
    headers: { origin: server.url, cookie, ...headers },
    redirect: "manual",
  });
}

export const cookieOf = (response: Response) => response.headers.getSetCookie()[0]?.split(";")[0];
export const keyOf = (link: string) => new URL(link).searchParams.get("key");

/**
 * Invites someone, who makes an account and an API token. Their `api` uses `project` when a request names
 * none. `signIn(page)` signs a browser in as them.
 */
export async function addPerson(
  server,
  { role = "member", name = `A ${role}`, project = "default" }: any = {},
) {
  const email = `${crypto.randomUUID().slice(0, 8)}@example.com`;
  const key = keyOf(await invitationLink(server, role, project));
  const joined = await fromPage(server, "/auth/join", {
    body: { key, account: { name, email, password: PASSWORD } },
  });
  expect(joined.status).toBe(200);
  const cookie = cookieOf(joined);
  const { token } = await (await fromPage(server, "/api/tokens", { cookie, body: { name: "Tests" } })).json();
  return {
    id: (await joined.json()).userId as string,
    name,
    email,
    cookie,
    token,
    api: apiOf({ url: server.url, token }),
    async signIn(page) {
      const data = { email, password: PASSWORD };
      const response = await page.request.post(`${server.url}/auth/session`, {
        data,
        headers: { origin: server.url },
      });
      expect(response.status()).toBe(204);
    },
  };
}
