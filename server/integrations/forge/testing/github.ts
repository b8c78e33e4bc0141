import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { promisify } from "node:util";

export const GITHUB_TOKEN = "ghp_d0ubleT0kenThatMustNeverShow";

type Answer = { status: number; body: unknown; headers?: Record<string, string> };
type CheckRun = { name: string; status?: string; conclusion?: string; html_url?: string };
type Status = { context: string; state: string; target_url?: string };
/** `act` does what GitHub would. Answering null drops the connection. */
type Interception = (act: () => Promise<Answer>) => Answer | null | Promise<Answer | null>;

const refusal = (status: number, message: string, more = {}): Answer => ({
  status,
  body: { message, ...more },
});
const invalid = (error: object) =>
  refusal(422, "Validation Failed", { errors: [{ resource: "PullRequest", code: "custom", ...error }] });

/** For `intercept`. */
export const dropAfterActing: Interception = (act) => act().then(() => null);
export const secondaryLimit =
  (headers = {}): Interception =>
  () => ({ ...refusal(403, "You have exceeded a secondary rate limit."), headers });

/**
 * GitHub's REST API on loopback, for one repository whose branches are those of the bare one at `gitFolder`.
 * Its `forge` goes into a configuration file as it is, with GITHUB_TOKEN in the variable that `tokenEnv` names.
 */
export async function startGitHub(gitFolder: string, repository = "acme/shop") {
  const [owner] = repository.split("/");
  const pulls: any[] = [];
  /** Each as `METHOD /path`, below the repository and with no query. */
  const requests: string[] = [];
  const checks = new Map<string, { runs: CheckRun[]; statuses: Status[] }>();
  const interceptions: { route: RegExp; handle: Interception }[] = [];
  const settings = {
    drafts: true,
    mayPush: true,
    mayReadCheckRuns: true,
    remaining: 5000,
    resetAt: Date.now() + 3_600_000,
  };

  const git = async (...args: string[]) =>
    (await promisify(execFile)("git", ["--git-dir", gitFolder, ...args])).stdout.trim();
  const tipOf = (branch: string) => git("rev-parse", "--verify", `refs/heads/${branch}`).catch(() => null);

  /** An open one follows its branch. */
  async function current(pull) {
    if (pull.state === "open") pull.head.sha = (await tipOf(pull.head.ref)) ?? pull.head.sha;
    return pull;
  }

  function tooLong({ title = "", body = "" }) {
    const [field, most] =
      [...title].length > 256 ? ["title", 256] : [...body].length > 65_536 ? ["body", 65_536] : [];
    return field && invalid({ field, message: `${field} is too long (maximum is ${most} characters)` });
  }

  async function open({ head, base, title, body = null, draft = false }: any): Promise<Answer> {
    const ref = head.replace(`${owner}:`, "");
    const [sha, baseSha] = await Promise.all([tipOf(ref), tipOf(base)]);
    if (draft && !settings.drafts)
      return refusal(422, "Draft pull requests are not supported in this repository.");
    if (!title) return invalid({ field: "title", code: "missing_field" });
    if (!sha || !baseSha) return invalid({ field: sha ? "base" : "head", code: "invalid" });
    if ((await git("rev-list", "--count", `${baseSha}..${sha}`)) === "0") {
      return invalid({ message: `No commits between ${base} and ${ref}` });
    }
    if (pulls.some((pull) => pull.state === "open" && pull.head.ref === ref && pull.base.ref === base)) {
      return invalid({ message: `A pull request already exists for ${owner}:${ref}.` });
    }
    const refused = tooLong({ title, body: body ?? "" });
    if (refused) return refused;
    const number = pulls.length + 1;
    const html_url = `${apiUrl}/${repository}/pull/${number}`;
    const branches = { head: { ref, sha }, base: { ref: base, sha: baseSha } };
    pulls.push({ number, html_url, state: "open", draft, merged_at: null, title, body, ...branches });
    return { status: 201, body: pulls.at(-1) };
  }

  function paged(url: URL, items: unknown[], wrap = (page: unknown[]): unknown => page): Answer {
    const size = Math.min(Number(url.searchParams.get("per_page") ?? 30), 100);
    const page = Number(url.searchParams.get("page") ?? 1);
    const linkTo = (number: number, rel: string) => {
      const link = new URL(url);
      link.searchParams.set("page", String(number));
      return `<${link}>; rel="${rel}"`;
    };
    const links = [
      page > 1 && linkTo(page - 1, "prev"),
      page * size < items.length && linkTo(page + 1, "next"),
    ];
    const link = links.filter(Boolean).join(", ");
    return {
      status: 200,
      body: wrap(items.slice((page - 1) * size, page * size)),
      headers: link ? { link } : {},
    };
  }

  async function answer(route: string, url: URL, body: any): Promise<Answer> {
    if (route === `GET /repos/${repository}`)
      return {
        status: 200,
        body: { full_name: repository, permissions: { pull: true, push: settings.mayPush } },
      };
    if (route === "POST /pulls") return open(body);
    if (route === "GET /pulls") {
      const [state, head] = [url.searchParams.get("state") ?? "open", url.searchParams.get("head")];
      const found = pulls
        .filter((pull) => state === "all" || pull.state === state)
        .filter((pull) => !head?.includes(":") || head === `${owner}:${pull.head.ref}`);
      return paged(url, await Promise.all(found.reverse().map(current)));
    }
    const pull = pulls[Number(route.match(/^(?:GET|PATCH) \/pulls\/(\d+)$/)?.[1]) - 1];
    if (pull) return tooLong(body) || { status: 200, body: await current(Object.assign(pull, body)) };

    const [, sha, kind] = route.match(/^GET \/commits\/(\w+)\/(check-runs|status)$/) ?? [];
    const { runs = [], statuses = [] } = checks.get(sha) ?? {};
    if (kind === "check-runs") {
      if (!settings.mayReadCheckRuns) return refusal(403, "Resource not accessible by personal access token");
      const all = runs.map((run) => ({ status: "completed", conclusion: null, html_url: null, ...run }));
      return paged(url, all, (check_runs) => ({ total_count: all.length, check_runs }));
    }
    if (kind === "status") {
      const has = (...states: string[]) => statuses.some(({ state }) => states.includes(state));
      const state = has("error", "failure")
        ? "failure"
        : has("pending") || !has("success")
          ? "pending"
          : "success";
      const all = statuses.map((status) => ({ target_url: null, ...status }));
      return paged(url, all, (page) => ({ state, sha, total_count: all.length, statuses: page }));
    }
    return refusal(404, "Not Found");
  }

  const server = createServer(async (request, response) => {
    const url = new URL(request.url, apiUrl);
    const route = `${request.method} ${url.pathname.replace(`/repos/${repository}/`, "/")}`;
    const body = await json(request).catch(() => ({}));
    requests.push(route);
    async function act() {
      if (!request.headers["user-agent"]) return refusal(403, "Request forbidden by administrative rules.");
      // To a stranger, a private repository does not exist.
      if (!request.headers.authorization) return refusal(404, "Not Found");
      if (request.headers.authorization.replace(/^(Bearer|token) /, "") !== GITHUB_TOKEN) {
        return refusal(401, "Bad credentials");
      }
      if (settings.remaining === 0) return refusal(403, "API rate limit exceeded for user ID 1.");
      settings.remaining -= 1;
      return url.pathname.startsWith("/repos/") ? answer(route, url, body) : refusal(404, "Not Found");
    }
    const at = interceptions.findIndex((interception) => interception.route.test(route));
    const answered = await (at < 0 ? act() : interceptions.splice(at, 1)[0].handle(act));
    if (!answered) return void response.destroy();
    response.writeHead(answered.status, {
      "content-type": "application/json; charset=utf-8",
      "x-ratelimit-remaining": settings.remaining,
      "x-ratelimit-reset": Math.ceil(settings.resetAt / 1000),
      ...answered.headers,
    });
    response.end(JSON.stringify(answered.body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const apiUrl = `http://127.0.0.1:${(server.address() as any).port}`;

  return {
    forge: { kind: "github" as const, repository, apiUrl },
    pulls,
    requests,
    settings,
    /** Takes over the next request whose `METHOD /path` matches. */
    intercept: (route: RegExp, handle: Interception) => void interceptions.push({ route, handle }),
    /** As a person would on the site. */
    open,
    /** For the commit that is now the pull request's head. */
    async setChecks(number: number, runs: CheckRun[], statuses: Status[] = []) {
      checks.set((await current(pulls[number - 1])).head.sha, { runs, statuses });
    },
    async close(number: number) {
      (await current(pulls[number - 1])).state = "closed";
    },
    /** Marks it ready and merges it. The base branch is left as it is. */
    async merge(number: number) {
      const merged = { state: "closed", draft: false, merged_at: new Date().toISOString() };
      Object.assign(await current(pulls[number - 1]), merged);
    },
    async stop() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
