import { PassThrough, pipeline, Readable } from "node:stream";
import { ZipFile } from "yazl";
import { EVENTS_PATH, JOURNAL_FOLDER, SOURCE_FOLDER } from "../runtime/bundle-layout";
import type { RunEvent } from "../runtime/events";
import { MANIFEST_PATH, manifestOf, manifestText } from "../runtime/manifest";
import { payloadsOf } from "../runtime/payloads";
import type { Store } from "../store";
import type { Actor } from "./access";
import type { Documents, Download } from "./documents";
import { Refusal } from "./refusal";
import type { Runs } from "./runs";

/** A whole run as one zip, which `runlens verify` can check with nothing else. */
export class Bundles {
  constructor(private readonly parts: { store: Store; runs: Runs; documents: Documents }) {}

  async zip(actor: Actor, runId: string): Promise<Download> {
    const { store, runs, documents } = this.parts;
    if (!(await runs.summary(actor, runId)).finishedAt) {
      throw new Refusal("not_finished", "The run is still going. Download its bundle once it has ended.");
    }
    const manifest = manifestOf(await runs.state(actor, runId));
    const payloads = new Set<string>();
    for await (const page of store.journal.pages(runId, 0)) {
      for (const payload of page.flatMap(payloadsOf))
        if (typeof payload !== "string") payloads.add(payload.sha256);
    }

    const zip = new ZipFile();
    const output = new PassThrough();
    const fail = (error: Error) => output.destroy(error);
    pipeline(zip.on("error", fail).outputStream, output, () => {});
    // Each is read only when its turn comes, and only as fast as the download goes.
    const add = (path: string, content: AsyncIterable<Uint8Array | string>) =>
      zip.addReadStream(Readable.from(content, { objectMode: false }).on("error", fail), path);
    async function* blob(sha256: string) {
      yield* (await documents.blob(actor, runId, sha256)).bytes;
    }

    zip.addBuffer(Buffer.from(manifestText(manifest)), MANIFEST_PATH);
    for (const { path, sha256 } of manifest.documents) add(path, blob(sha256));
    if (manifest.source)
      add(SOURCE_FOLDER + portableName(manifest.source.name), blob(manifest.source.sha256));
    add(EVENTS_PATH, jsonLines(store.journal.pages(runId, 0)));
    for (const sha256 of payloads) add(JOURNAL_FOLDER + sha256, blob(sha256));
    zip.end();
    return { name: `runlens-${runId}.zip`, mediaType: "application/zip", bytes: output };
  }
}

async function* jsonLines(pages: AsyncIterable<RunEvent[]>): AsyncGenerator<string> {
  for await (const page of pages) yield page.map((event) => `${JSON.stringify(event)}\n`).join("");
}

/** An upload may be named anything, and this name is used by whoever unpacks the zip. */
function portableName(name: string): string {
  return name.replace(/[\\/:*?"<>|\p{Cc}]|^\.+/gu, "_");
}
