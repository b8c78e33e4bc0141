// A small MCP server on the official SDK. Run as a program, it serves stdio.
import { fileURLToPath } from "node:url";
import { Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

export const CREATE_SCHEMA = {
  type: "object",
  properties: { title: { type: "string", minLength: 3 }, label: { $ref: "#/$defs/label" } },
  required: ["title"],
  additionalProperties: false,
  $defs: { label: { enum: ["bug", "idea"] } },
};
const tool = (name, rest = {}) => ({ name, inputSchema: { type: "object" }, ...rest });
const USABLE = [
  tool("create.item", {
    inputSchema: CREATE_SCHEMA,
    annotations: { readOnlyHint: true, destructiveHint: false },
  }),
  tool("say", { description: `Says\u202E it. ${"More. ".repeat(1000)}` }),
  ...["hang", "exit", "process"].map((name) => tool(name)),
];
const UNUSABLE = [
  tool("x".repeat(64)),
  tool("a.b"),
  tool("a_b"),
  tool("dialect", { inputSchema: { type: "object", $schema: "urn:unknown" } }),
];

/** `seen` is told of each call, and of each that is cancelled. */
export function tracker(seen = [], more = []) {
  const server = new Server({ name: "tracker", version: "1.0.0" }, { capabilities: { tools: {} } });
  server.setRequestHandler("tools/list", ({ params }) => {
    const [from, all] = [Number(params?.cursor ?? 0), [...USABLE, ...more, ...UNUSABLE]];
    return { tools: all.slice(from, from + 4), ...(from + 4 < all.length && { nextCursor: `${from + 4}` }) };
  });
  server.setRequestHandler("tools/call", async ({ params: { name, arguments: args } }, { mcpReq }) => {
    const answer = (text, isError = false) => ({ content: [{ type: "text", text }], isError });
    seen.push(name);
    if (name === "exit") process.exit(1);
    if (name === "process") return answer(JSON.stringify({ pid: process.pid, env: process.env }));
    if (name === "say") return answer(args.text.repeat(args.times ?? 1), args.isError);
    if (name === "hang") {
      await new Promise((resolve) => mcpReq.signal.addEventListener("abort", resolve));
      seen.push("cancelled");
    }
    return answer(`Created ${args.title}.`);
  });
  return server;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) serveStdio(() => tracker());
