// A scripted reply as each API sends it, whole or streamed.

export const DONE = "data: [DONE]\n\n";

export const delta = (fields: object, finish_reason = null) => ({
  choices: [{ index: 0, delta: fields, finish_reason }],
});
export const callPiece = (piece: object) => delta({ tool_calls: [piece] });
export const finish = (reason = "stop") => delta({}, reason);
export const usageChunk = (usage: object) => ({ choices: [], usage });

const USUAL_USAGE = { prompt_tokens: 100, completion_tokens: 10 };

function halves(text: string): string[] {
  const middle = Math.floor(text.length / 2);
  return [text.slice(0, middle), text.slice(middle)];
}

function callsOf({ calls = [] }, turn: number) {
  return calls.map(([name, args = {}], index) => ({
    id: `scripted_${turn}_${index}`,
    type: "function",
    function: { name, arguments: typeof args === "string" ? args : JSON.stringify(args) },
  }));
}

export function chatBody(reply, turn: number) {
  const { text, finishReason, usage = USUAL_USAGE } = reply;
  const calls = callsOf(reply, turn);
  const message = {
    role: "assistant",
    content: text ?? null,
    ...(calls.length > 0 && { tool_calls: calls }),
  };
  const finish_reason = finishReason ?? (calls.length > 0 ? "tool_calls" : "stop");
  return { object: "chat.completion", choices: [{ index: 0, message, finish_reason }], usage };
}

export function chatEvents({ choices: [{ message, finish_reason }], usage }, request) {
  return [
    delta({ role: "assistant" }),
    ...(message.content ? halves(message.content).map((content) => delta({ content })) : []),
    ...(message.tool_calls ?? []).flatMap(({ function: { name, arguments: args }, ...call }, index) => [
      callPiece({ index, ...call, function: { name, arguments: "" } }),
      ...halves(args).map((half) => callPiece({ index, function: { arguments: half } })),
    ]),
    finish(finish_reason),
    ...(usage && request.stream_options?.include_usage ? [usageChunk(usage)] : []),
    DONE,
  ];
}

export function responseBody(reply, turn: number) {
  const { text, finishReason, usage = USUAL_USAGE } = reply;
  const reason = { length: "max_output_tokens", content_filter: "content_filter" }[finishReason];
  const message = {
    type: "message",
    id: `msg_${turn}`,
    role: "assistant",
    content: [{ type: "output_text", text }],
  };
  const calls = callsOf(reply, turn).map(({ id, function: call }) => ({
    type: "function_call",
    call_id: id,
    ...call,
  }));
  return {
    object: "response",
    status: reason ? "incomplete" : "completed",
    error: null,
    incomplete_details: reason ? { reason } : null,
    output: [...(text ? [message] : []), ...calls],
    usage: usage && { input_tokens: usage.prompt_tokens, output_tokens: usage.completion_tokens },
  };
}

export function responseEvents(response) {
  return [
    { type: "response.created", response: { status: "in_progress", output: [] } },
    ...response.output.map((item) => ({ type: "response.output_item.done", item })),
    { type: `response.${response.status}`, response },
  ].map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
}
