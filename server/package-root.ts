import path from "node:path";
import { fileURLToPath } from "node:url";

// Holds for this file and for the bundles in dist/, which are also one folder down.
const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** A path inside the checkout or the installed package. */
export function inPackage(...parts: string[]): string {
  return path.join(ROOT, ...parts);
}
