import type { Forge } from "./forge";
import { gitHub } from "./github";
import { GitHubApi } from "./github-api";
import type { ForgeSettings } from "./settings";

/** Rate limits are a token's, so repositories that share one share a client. */
export class Forges {
  readonly #apis = new Map<string, GitHubApi>();

  of({ apiUrl, repository }: ForgeSettings, token: string): Forge {
    const key = `${apiUrl} ${token}`;
    const api = this.#apis.get(key) ?? new GitHubApi(apiUrl, token);
    this.#apis.set(key, api);
    return gitHub(api, repository);
  }
}
