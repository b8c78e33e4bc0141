import {
  Client,
  type FetchLike,
  INTERNAL_ERROR,
  isJSONRPCRequest,
  ProtocolError,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { version } from "@/package.json";
import type { McpServerSettings } from "./settings";

export const PATIENCE_MS = 20_000;
const MOST_BYTES = 4 * 2 ** 20;

/** One server's connection, which is made when it is needed, and again if it has dropped. */
export class Connection {
  private current: Promise<Client> | undefined;
  private readonly closing = new AbortController();

  constructor(private readonly server: McpServerSettings) {}

  /** Sends nothing that could act. */
  async ready(): Promise<Client> {
    const known = this.current;
    const client = await known?.catch(() => undefined);
    if (client && (await this.isAlive(client))) return client;
    // Of calls that find it gone at the same time, the first replaces it.
    if (!this.current || this.current === known) this.current = this.connect(client);
    return this.current;
  }

  async close(): Promise<void> {
    this.closing.abort();
    const client = await this.current?.catch(() => undefined);
    await client?.close();
  }

  /** Over HTTP, only asking shows that a server has gone or forgotten the session. A refusal is an answer too. */
  private async isAlive(client: Client): Promise<boolean> {
    if (!client.transport) return false;
    if ("command" in this.server.via) return true;
    const options = { timeout: PATIENCE_MS, signal: this.closing.signal };
    return (client.getProtocolEra() === "modern" ? client.discover(options) : client.ping(options)).then(
      () => true,
      (error) => error instanceof ProtocolError,
    );
  }

  private async connect(dropped: Client | undefined): Promise<Client> {
    await dropped?.close();
    const { signal } = this.closing;
    signal.throwIfAborted();
    // It declares no capability, so a server can ask for no model, file or person.
    const client = new Client(
      { name: "runlens", version },
      // Over stdio, negotiating would start the program twice.
      { versionNegotiation: { mode: "url" in this.server.via ? "auto" : "legacy" } },
    );
    const transport = transportTo(this.server);
    try {
      await client.connect(transport, { timeout: PATIENCE_MS, signal });
      return client;
    } catch (error) {
      await transport.close();
      throw error;
    }
  }
}

function transportTo({ via, secrets }: McpServerSettings): Transport {
  if (via.command) {
    const [command, ...args] = via.command;
    // What it prints may hold users' text, which the log must not.
    return new StdioClientTransport({
      command,
      args,
      env: secrets,
      stderr: "ignore",
      maxBufferSize: MOST_BYTES,
    });
  }
  const headers = via.tokenEnv ? { authorization: `Bearer ${secrets[via.tokenEnv]}` } : undefined;
  return new HttpTransport(new URL(via.url), {
    requestInit: { headers },
    fetch: boundedFetch,
  });
}

/** The SDK would wait out the time limit for an answer whose stream has ended. A second answer is ignored. */
class HttpTransport extends StreamableHTTPClientTransport {
  override send(...[message, options]: Parameters<StreamableHTTPClientTransport["send"]>): Promise<void> {
    if (!isJSONRPCRequest(message)) return super.send(message, options);
    const error = { code: INTERNAL_ERROR, message: "its answer broke off, or was too large" };
    const onRequestStreamEnd = () => this.onmessage?.({ jsonrpc: "2.0", id: message.id, error });
    return super.send(message, { ...options, onRequestStreamEnd });
  }
}

const boundedFetch: FetchLike = async (url, init) => {
  const response = await fetch(url, init);
  if (!response.body) return response;
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      bytes += chunk.length;
      if (bytes > MOST_BYTES) throw new Error(`its answer is over ${MOST_BYTES / 2 ** 20} MB`);
      stream.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter), response);
};
