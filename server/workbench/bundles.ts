import { PassThrough, pipeline, Readable } from "node:stream";
import { ZipFile } from "yazl";
import {
  EVENTS_PATH,
  HISTORY_PATH,
  JOURNAL_FOLDER,
  SOURCE_FOLDER,
  STANDING_PATH,
} from "../runtime/bundle-layout";
import type { RunEvent } from "../runtime/events";
import { MANIFEST_PATH, manifestText } from "../runtime/manifest";
import { payloadsOf } from "../runtime/payloads";
import type { Store } from "../store";
import type { Actor } from "./access";
import { audit } from "./audit";
import { decisionsOn } from "./decisions";
import type { Documents, Download } from "./documents";
import { Refusal } from "./refusal";
import type { Revisions } from "./revisions";
import type { Runs } from "./runs";
import { markedName, standingOf } from "./shapes/standing";

/** A whole run as one zip, which `runlens verify` can check with nothing else. */
export class Bundles {
  constructor(
    private readonly parts: { store: Store; runs: Runs; documents: Documents; revisions: Revisions },
  ) {}

  async zip(actor: Actor, runId: string, revision?: number): Promise<Download> {
    const { store, runs, documents, revisions } = this.parts;
    if (!(await runs.summary(actor, runId)).finishedAt) {
      throw new Refusal("not_finished", "The run is still going. Download its bundle once it has ended.");
    }
    const manifest = await documents.manifest(actor, runId, revision);
    const history = manifest.review && {
      revisions: await revisions.list(actor, runId, { withEdits: true }),
      reviews: await decisionsOn(store.prisma, runId),
    };
    const payloads = new Set<string>();
    for await (const page of store.journal.pages(runId, 0)) {
      for (const payload of page.flatMap(payloadsOf))
        if (typeof payload !== "string") payloads.add(payload.sha256);
    }

    await audit(store.prisma, actor, "run.exported", { runId, revision: manifest.revision });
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
    if (history) {
      zip.addBuffer(Buffer.from(`${standingOf(manifest)}\n`), STANDING_PATH);
      zip.addBuffer(Buffer.from(`${JSON.stringify(history, null, 2)}\n`), HISTORY_PATH);
    }
    for (const { path, sha256 } of manifest.documents) add(path, blob(sha256));
    if (manifest.source)
      add(SOURCE_FOLDER + portableName(manifest.source.name), blob(manifest.source.sha256));
    add(EVENTS_PATH, jsonLines(store.journal.pages(runId, 0)));
    for (const sha256 of payloads) add(JOURNAL_FOLDER + sha256, blob(sha256));
    zip.end();
    return {
      name: markedName(`runlens-${runId}.zip`, manifest),
      mediaType: "application/zip",
      bytes: output,
    };
  }
}

async function* jsonLines(pages: AsyncIterable<RunEvent[]>): AsyncGenerator<string> {
  for await (const page of pages) yield page.map((event) => `${JSON.stringify(event)}\n`).join("");
}

/** An upload may be named anything, and this name is used by whoever unpacks the zip. */
function portableName(name: string): string {
  return name.replace(/[\\/:*?"<>|\p{Cc}]|^\.+/gu, "_");
}
