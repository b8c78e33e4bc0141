import { request } from "./client";

export interface TextStart {
  text: string;
  /** There is more than `text` holds. */
  cut: boolean;
}

/** Reads at most `maxBytes` of a UTF-8 resource, and stops the download there. */
export async function readTextStart(path: string, maxBytes: number): Promise<TextStart> {
  const reader = (await request(path)).body?.getReader();
  const decoder = new TextDecoder();
  let text = "";
  let room = maxBytes;
  while (reader) {
    const { done, value } = await reader.read();
    if (done) break;
    text += decoder.decode(value.subarray(0, room), { stream: true });
    room -= value.length;
    if (room < 0) {
      await reader.cancel();
      return { text, cut: true };
    }
  }
  return { text: text + decoder.decode(), cut: false };
}
