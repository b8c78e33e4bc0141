import { log } from "../../log";
import type { Discovered } from "./discover";
import type { McpServerSettings } from "./settings";

/** Asks all the servers at once. Without one, the SDK is never loaded. */
export async function discoverAll(servers: McpServerSettings[]): Promise<Discovered[]> {
  if (servers.length === 0) return [];
  const { discover } = await import("./discover");
  return Promise.all(servers.map(discover));
}

/** The servers' tools, as shared tools. What cannot be used is logged and left out. */
export async function openMcpTools(servers: McpServerSettings[]) {
  const discovered = await discoverAll(servers);
  for (const { server, problems } of discovered)
    for (const problem of problems)
      log.warn({ server: server.name, ...problem }, "An MCP server has a problem");
  return {
    tools: discovered.flatMap(({ tools }) => tools),
    close: () => Promise.all(discovered.map((each) => each.close())),
  };
}
