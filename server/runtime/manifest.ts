import { sha256 } from "./hash";
import type { Manifest } from "./manifest-shape";
import type { RunState } from "./state";

export const MANIFEST_PATH = "manifest.json";

export { type Manifest, manifestSchema } from "./manifest-shape";

/** The SHA-256 of what `sha256sum` prints for the documents, sorted by path. An approval names it. */
export function digestOf(documents: { path: string; sha256: string }[]): string {
  const byPath = documents.toSorted((a, b) => (a.path < b.path ? -1 : 1));
  return sha256(byPath.map((document) => `${document.sha256}  ${document.path}\n`).join(""));
}

export function manifestOf(state: RunState & { revision?: number }): Manifest {
  const { brief, files, status } = state;
  const verified = status === "succeeded";
  const documents = brief.documents.flatMap((document) => {
    const file = files.get(document.path);
    return file ? [{ ...document, size: file.size, sha256: file.sha256, verified }] : [];
  });
  const { plugin, source } = brief;
  const revision = verified ? (state.revision ?? 1) : 0;
  return { format: 1, plugin, source, revision, digest: digestOf(documents), review: null, documents };
}

export function manifestText(manifest: Manifest): string {
  return `${JSON.stringify(manifest, null, 2)}\n`;
}
