import { realpathSync } from "node:fs";
import { pathToFileURL } from "node:url";

/** Agents and tests name files by absolute paths. Those mean nothing to a reader, and must not reach a pull request. */
export function withoutRoot(message: string, folder: string): string {
  const roots = [folder, realpathSync(folder)].flatMap((root) => [
    pathToFileURL(root).href,
    encodeURI(root),
    root,
  ]);
  // The longest first, since one may hold another, as /private/var does /var.
  return roots
    .sort((a, b) => b.length - a.length)
    .reduce((text, root) => text.replaceAll(`${root}/`, "").replaceAll(root, "."), message);
}
