import { AgentError, type AgentTurn, type Verdict } from "../../runtime/agents/ports";
import { MAX_PATCH_MB } from "../checkouts";
import type { Ending, Entry } from "../runner/protocol";
import type { Clone } from "./agent-runtime";

/** Passes what a runner sends in one turn on to the run and its clone. */
export class Inbox {
  ending: Ending | undefined;
  private pieces: Buffer[] = [];
  private pieceBytes = 0;
  private latest: Uint8Array | undefined;
  private applying: Promise<void> = Promise.resolve();
  private fault: unknown;

  constructor(
    private readonly runner: string,
    private readonly turn: AgentTurn,
    private readonly clone: Clone,
    /** What the clone holds. */
    private applied: Uint8Array,
  ) {}

  /** Resolves with a verdict for each request. */
  async take(entries: Entry[]): Promise<Verdict[]> {
    if (this.fault) throw this.fault;
    const verdicts: Verdict[] = [];
    for (const entry of entries) {
      if (this.ending) break;
      if (entry.type === "step") this.turn.report(entry.step);
      else if (entry.type === "spent") await this.turn.spend(entry.tokens);
      else if (entry.type === "request") verdicts.push(await this.turn.decide(entry.request));
      else if (entry.type === "patch") this.gather(entry);
      else this.ending = entry.ending;
    }
    return verdicts;
  }

  /** Resolves once the clone holds the last whole patch. */
  async close(): Promise<void> {
    await this.applying;
    if (this.fault) throw this.fault;
  }

  private gather({ piece, isLast }: Extract<Entry, { type: "patch" }>): void {
    if (!this.clone.capabilities.includes("write_code")) return;
    const bytes = Buffer.from(piece, "base64");
    this.pieceBytes += bytes.length;
    if (this.pieceBytes > MAX_PATCH_MB * 2 ** 20)
      throw this.blame(`a change of more than ${MAX_PATCH_MB} MB.`);
    this.pieces.push(bytes);
    if (!isLast) return;
    this.latest = Buffer.concat(this.pieces.splice(0));
    this.pieceBytes = 0;
    // Beside the posts, since a large clone takes longer than a runner waits for an answer.
    this.applying = this.applying
      .then(() => this.applyLatest())
      .catch((error: unknown) => {
        this.fault ??= error;
      });
  }

  private async applyLatest(): Promise<void> {
    const patch = this.latest;
    this.latest = undefined;
    if (!patch) return;
    try {
      await this.clone.replace(patch);
      this.applied = patch;
    } catch (error) {
      // Or the clone would be saved as it now is, without the work that came before.
      await this.clone.replace(this.applied);
      throw error instanceof AgentError
        ? this.blame(`a change that cannot be used. ${error.message}`)
        : error;
    }
  }

  private blame(what: string): AgentError {
    return new AgentError("runner_fault", `The runner "${this.runner}" sent ${what}`);
  }
}
