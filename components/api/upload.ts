import type { FileInfo } from "@/server/workbench/api";
import { inTabProject, refusal, unreachable } from "./client";

/** Uses XMLHttpRequest, because `fetch` does not report how much it has sent. */
export function upload(
  file: File,
  onProgress: (fraction: number) => void,
  signal: AbortSignal,
): Promise<FileInfo> {
  return new Promise((resolve, reject) => {
    const xhr = new XMLHttpRequest();
    xhr.open("POST", inTabProject(`/api/files?${new URLSearchParams({ name: file.name })}`));
    xhr.setRequestHeader("Content-Type", "application/octet-stream");
    xhr.responseType = "json";
    xhr.upload.onprogress = (event) => onProgress(event.total ? event.loaded / event.total : 0);
    xhr.onload = () =>
      xhr.status === 201 ? resolve(xhr.response) : reject(refusal(xhr.status, xhr.response));
    xhr.onerror = () => reject(unreachable());
    xhr.onabort = () => reject(signal.reason);
    signal.addEventListener("abort", () => xhr.abort());
    xhr.send(file);
  });
}
