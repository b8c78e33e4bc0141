import { z } from "zod";
import { reviewStateSchema } from "./events";
import { sha256 } from "./hash";
import type { RunState } from "./state";

export const MANIFEST_PATH = "manifest.json";

export const manifestSchema = z.object({
  format: z.literal(1),
  plugin: z.object({ name: z.string(), version: z.string() }),
  source: z.object({ name: z.string(), size: z.int(), sha256: z.string() }).nullable(),
  /** 1 for the draft that a run yields, and one more for each edit; 0 until the run has succeeded. */
  revision: z.int(),
  digest: z.string(),
  /** Where this revision stood when the manifest was written. Null for what nobody reviews. */
  review: z
    .object({ state: reviewStateSchema, by: z.string().nullable(), at: z.iso.datetime().nullable() })
    .nullable()
    .default(null),
  documents: z.array(
    z.object({
      path: z.string(),
      title: z.string(),
      mediaType: z.string(),
      size: z.int(),
      sha256: z.string(),
      verified: z.boolean(),
    }),
  ),
});
export type Manifest = z.infer<typeof manifestSchema>;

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
