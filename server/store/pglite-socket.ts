import { Duplex } from "node:stream";
import type { PGlite } from "@electric-sql/pglite";

const code = (letter: string) => letter.charCodeAt(0);
const [QUERY, SYNC, TERMINATE] = [code("Q"), code("S"), code("X")];
const [NOTIFICATION, READY, IDLE] = [code("A"), code("Z"), code("I")];
const SYNC_MESSAGE = Uint8Array.of(SYNC, 0, 0, 0, 4);

/**
 * Lets many `pg` clients share PGlite's one session. A client has the session to itself from its first
 * message until Postgres reports that no transaction is open, so no client sees another's results.
 */
export class SharedSession {
  readonly listeners = new Set<SessionSocket>();
  private lastTurn: Promise<void> = Promise.resolve();

  constructor(readonly db: PGlite) {}

  /** Resolves, in order of asking, with the function that ends the turn. */
  takeTurn(): Promise<() => void> {
    return new Promise((granted) => {
      this.lastTurn = this.lastTurn.then(() => new Promise((end) => granted(end)));
    });
  }

  async exchange(message: Uint8Array): Promise<Buffer> {
    const parts: Buffer[] = [];
    const onRawData = (part: Uint8Array) => parts.push(Buffer.from(part));
    await this.db.runExclusive(() => this.db.execProtocolRawStream(message, { onRawData }));
    return Buffer.concat(parts);
  }
}

/** Stands in for the TCP socket of one `pg` client, speaking the Postgres wire protocol in process. */
export class SessionSocket extends Duplex {
  private unread: Buffer = Buffer.alloc(0);
  private started = false;
  private endTurn: (() => void) | undefined;
  private work: Promise<void> = Promise.resolve();

  constructor(private readonly session: SharedSession) {
    super();
  }

  // The parts of net.Socket that `pg` calls.
  connect(): void {
    setImmediate(() => this.emit("connect"));
  }
  setNoDelay(): void {}
  ref(): void {}
  unref(): void {}

  override _read(): void {}

  override _write(chunk: Buffer, _encoding: string, done: () => void): void {
    this.unread = this.unread.length > 0 ? Buffer.concat([this.unread, chunk]) : chunk;
    this.work = this.work.then(() => this.forwardMessages()).catch((error) => void this.destroy(error));
    done();
  }

  override _final(done: () => void): void {
    done();
    this.destroy();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.session.listeners.delete(this);
    this.work.then(() => this.abandonTurn()).then(() => done(error), done);
  }

  private async forwardMessages(): Promise<void> {
    while (!this.destroyed) {
      // Every message but the first opens with a type byte, and then gives its own length.
      const typeBytes = this.started ? 1 : 0;
      if (this.unread.length < typeBytes + 4) return;
      const size = typeBytes + this.unread.readInt32BE(typeBytes);
      if (this.unread.length < size) return;
      const message = this.unread.subarray(0, size);
      const type = this.started ? message[0] : undefined;
      this.unread = this.unread.subarray(size);
      this.started = true;
      if (type === TERMINATE) this.destroy();
      else await this.forward(type, message);
    }
  }

  private async forward(type: number | undefined, message: Buffer): Promise<void> {
    if (type === QUERY && /^\s*listen\s/i.test(message.toString("utf8", 5, 40)))
      this.session.listeners.add(this);
    this.endTurn ??= await this.session.takeTurn();

    // PGlite also reports "ready" after an error in mid-query, which a server never does.
    const mayBeReady = type === undefined || type === QUERY || type === SYNC;
    const replies: Buffer[] = [];
    let idle = false;
    for (const frame of frames(await this.session.exchange(message))) {
      if (frame[0] === NOTIFICATION) for (const listener of this.session.listeners) listener.deliver(frame);
      else if (frame[0] !== READY || mayBeReady) replies.push(frame);
      if (frame[0] === READY && mayBeReady) idle = frame[5] === IDLE;
    }
    if (replies.length > 0) this.deliver(Buffer.concat(replies));
    if (idle) {
      this.endTurn();
      this.endTurn = undefined;
    }
  }

  /** On a later turn of the event loop, or a run of queries would starve timers and requests. */
  private deliver(bytes: Buffer): void {
    setImmediate(() => this.push(bytes));
  }

  /** Undoes what a client left open, as a server does when a connection drops. */
  private async abandonTurn(): Promise<void> {
    if (!this.endTurn) return;
    try {
      await this.session.exchange(SYNC_MESSAGE);
      await this.session.db.exec("ROLLBACK");
    } finally {
      this.endTurn();
    }
  }
}

function* frames(bytes: Buffer): Generator<Buffer> {
  for (let start = 0; start < bytes.length; ) {
    const end = start + 1 + bytes.readInt32BE(start + 1);
    yield bytes.subarray(start, end);
    start = end;
  }
}
