import { EventEmitter } from "node:events";
import { connect, createServer, type Socket } from "node:net";
import { listen } from "./loopback";

/** What a process sends to commit something: the end of a transaction, or events for a journal. */
export const COMMITS = /COMMIT|(tool|model|question|run)\.(started|finished|claimed)/;

/** Stands between one process and Postgres. It emits each request once that is on its way. */
export class DatabaseProxy extends EventEmitter<{ request: [text: string]; connection: [] }> {
  port = 0;
  /** Asked as a commit goes through: whether its connection is to be reset in place of the reply. */
  losesReply: () => boolean = () => false;
  repliesLost = 0;
  private readonly server = createServer({ noDelay: true }, (client) => this.join(client));
  private readonly clients = new Set<Socket>();
  private heldBack: (() => void)[] | null = null;

  constructor(private readonly socket: string) {
    super();
  }

  async open(): Promise<this> {
    this.port = await listen(this.server);
    return this;
  }

  reset(): void {
    for (const client of this.clients) client.resetAndDestroy();
  }

  /** Nothing passes either way, not even a close, until the function that it returns is called. */
  silence(): () => void {
    const heldBack: (() => void)[] = [];
    this.heldBack = heldBack;
    return () => {
      this.heldBack = null;
      for (const deliver of heldBack) deliver();
    };
  }

  close(): void {
    this.server.close();
    this.reset();
  }

  private pass(deliver: () => void): void {
    if (this.heldBack) this.heldBack.push(deliver);
    else deliver();
  }

  private join(client: Socket): void {
    const database = connect(this.socket);
    let isDoomed = false;
    this.clients.add(client);
    client.on("data", (bytes: Buffer) =>
      this.pass(() => {
        const text = bytes.toString("latin1");
        database.write(bytes);
        isDoomed ||= COMMITS.test(text) && this.losesReply();
        this.emit("request", text);
      }),
    );
    database.on("data", (bytes: Buffer) => {
      if (!isDoomed) return this.pass(() => client.write(bytes));
      if (client.destroyed) return;
      this.repliesLost += 1;
      client.resetAndDestroy();
    });
    client.on("close", () => {
      this.clients.delete(client);
      this.pass(() => database.end());
    });
    database.on("close", () =>
      this.pass(() => {
        this.clients.delete(client);
        client.end();
      }),
    );
    for (const socket of [client, database]) socket.on("error", () => {});
    this.emit("connection");
  }
}
