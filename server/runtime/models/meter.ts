import { estimateTokens } from "../contract";
import type { RunModel, Tokens, Usage } from "../events";
import { costOf } from "../metrics";
import type { ModelError, ModelReply } from "../ports";

/** What one request is charged: the endpoint's count or, so that none escapes the limits, an estimate. */
export class Meter {
  /** Null until the reply has begun. */
  private received: string | null = null;

  constructor(
    private readonly model: RunModel,
    private readonly inputTokens: number,
  ) {}

  readonly count = (text: string): void => {
    this.received = (this.received ?? "") + text;
  };

  readonly soFar = (): string => this.received ?? "";

  ofReply({ usage, text, calls }: ModelReply): Usage {
    if (usage) return this.priced(usage, false);
    return this.estimate(text + calls.map((call) => call.tool + call.arguments).join(""));
  }

  /** A request that was turned away costs nothing. */
  ofFailure({ usage }: ModelError): Usage | undefined {
    if (usage) return this.priced(usage, false);
    return this.received === null ? undefined : this.estimate();
  }

  /** The input, and what has arrived or what is `known` of the reply, whichever is more. */
  estimate(known = ""): Usage {
    const outputTokens = Math.max(estimateTokens(known), estimateTokens(this.received ?? ""));
    return this.priced(
      { inputTokens: this.inputTokens, cachedTokens: 0, outputTokens, reasoningTokens: 0 },
      true,
    );
  }

  private priced(tokens: Tokens, estimated: boolean): Usage {
    const { prices } = this.model;
    return { ...tokens, cost: prices ? costOf(tokens, prices) : null, estimated };
  }
}
