import { discoverAll } from "../../integrations/mcp-tools";
import type { McpServerSettings } from "../../integrations/mcp-tools/settings";
import { isLoopback } from "../../loopback";
import type { Diagnosis } from "../../runtime/contract";
import { ok, warning } from "./diagnosis";

/** Lists each server's tools, and calls none. RunLens starts without them, so nothing here is a failure. */
export async function diagnoseMcpServers(servers: McpServerSettings[]): Promise<Diagnosis[]> {
  return (await discoverAll(servers)).flatMap(({ server, tools, problems }) => {
    const subject = `MCP server ${server.name}`;
    const findings = problems.map(({ found, advice }) => warning(subject, found, advice));
    const names = tools.map(({ name, preapproved }) => (preapproved ? `${name} (no approval)` : name));
    if (names.length > 0 || problems.length === 0)
      findings.unshift(ok(subject, names.join(", ") || "No tools"));
    const url = server.via.url && new URL(server.via.url);
    if (url && url.protocol === "http:" && !isLoopback(url.hostname))
      findings.push(
        warning(subject, "By plain HTTP", "Calls and any token cross the network unencrypted. Use https."),
      );
    return findings;
  });
}
