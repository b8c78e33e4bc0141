import type { DataFolder } from "../data-folder";
import { ApiClient } from "./api-client";

/** The data folder's lock, or else the server that holds it, or neither while another command does. */
export function reachFolder(folder: DataFolder): {
  unlock?: () => void;
  server?: { url: string; pid: number; api: ApiClient };
} {
  const unlock = folder.lock();
  if (unlock) return { unlock };
  const address = folder.address();
  if (!address) return {};
  const { url, pid, pass } = address;
  return { server: { url, pid, api: new ApiClient(url, pass) } };
}
