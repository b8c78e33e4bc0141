import { z } from "zod";
import type { ModelToolCall } from "../runtime/ports";
import { BadReply } from "./fault";

const MAX_CALLS = 1000;

export const callPieceSchema = z.object({
  index: z.number().nullish(),
  id: z.string().nullish(),
  function: z
    .object({
      name: z.string().nullish(),
      arguments: z.union([z.string(), z.looseObject({}).transform((args) => JSON.stringify(args))]).nullish(),
    })
    .nullish(),
  extra_content: z.unknown().optional(),
});
type Piece = z.infer<typeof callPieceSchema>;

interface Call extends ModelToolCall {
  index: Piece["index"];
  /** Whether its arguments so far end in a closing brace. */
  looksWhole: boolean;
  fields: { extra_content?: unknown };
}

/** Puts tool calls together from pieces whose ids and indexes may be blank, missing or repeated. */
export class CallAssembler {
  readonly calls: Call[] = [];

  /** `isWhole` is for a reply that was not streamed, where each piece is a call. */
  add(piece: Piece, isWhole: boolean): void {
    const call = (isWhole ? undefined : this.continuedBy(piece)) ?? this.start(piece);
    const args = piece.function?.arguments ?? "";
    call.id ||= piece.id ?? "";
    call.tool ||= piece.function?.name ?? "";
    call.index ??= piece.index;
    call.arguments += args;
    if (args.trim()) call.looksWhole = args.trimEnd().endsWith("}");
    if (piece.extra_content) call.fields.extra_content = piece.extra_content;
  }

  private continuedBy({ index, id, function: part }: Piece): Call | undefined {
    const inPlace = (call: Call) => (call.index ?? index) === (index ?? call.index);
    const latest = this.calls.findLast(inPlace);
    // A signature may come in a piece of its own.
    if (!id && !part?.name && !part?.arguments) return latest ?? this.calls.at(-1);
    const call = id && latest?.id ? this.calls.findLast((each) => inPlace(each) && each.id === id) : latest;
    const beginsAnother = part?.name && call?.looksWhole && part.arguments?.trimStart().startsWith("{");
    return beginsAnother ? undefined : call;
  }

  private start({ index }: Piece): Call {
    if (this.calls.length === MAX_CALLS) throw new BadReply("endless", `${MAX_CALLS} tool calls`);
    const call = { id: "", tool: "", arguments: "", index, looksWhole: false, fields: {} };
    this.calls.push(call);
    return call;
  }
}
