import { z } from "zod";
import { sha256 } from "./hash";
import type { RunState } from "./state";

export const MANIFEST_PATH = "manifest.json";

export const manifestSchema = z.object({
  format: z.literal(1),
  plugin: z.object({ name: z.string(), version: z.string() }),
  source: z.object({ name: z.string(), size: z.int(), sha256: z.string() }).nullable(),
  /** 1 for the draft that a run yields; 0 for the working files of one that has not succeeded. */
  revision: z.int(),
  digest: z.string(),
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

export function manifestOf({ brief, files, status }: RunState): Manifest {
  const verified = status === "succeeded";
  const documents = brief.documents.flatMap((document) => {
    const file = files.get(document.path);
    return file ? [{ ...document, size: file.size, sha256: file.sha256, verified }] : [];
  });
  const { plugin, source } = brief;
  return { format: 1, plugin, source, revision: verified ? 1 : 0, digest: digestOf(documents), documents };
}

export function manifestText(manifest: Manifest): string {
  return `${JSON.stringify(manifest, null, 2)}\n`;
}
