import { existsSync } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import path from "node:path";
import { promisify } from "node:util";
import yauzl from "yauzl";
import { eventsPathOf, SOURCE_FOLDER } from "../runtime/bundle-layout";
import { MANIFEST_PATH, type Manifest, manifestSchema } from "../runtime/manifest";
import { SetupError } from "../setup-error";
import { onUserPath } from "./user-files";

/** A folder of documents, or a bundle, which also has the source and the journal. */
export interface ResultFiles {
  /** Undefined if there is no such file. */
  read(name: string): Promise<Buffer | undefined>;
  bundle?: { source: string | undefined; events: string };
}

// More than any upload or document can be. A zip can claim far more than it weighs.
const LARGEST_ENTRY_BYTES = 2 ** 30;

export async function openResult(location: string): Promise<ResultFiles> {
  if (!(await onUserPath(`read ${location}`, () => stat(location))).isDirectory())
    return openBundle(location);
  return {
    async read(name) {
      const file = path.join(location, name);
      return existsSync(file) ? onUserPath(`read ${file}`, () => readFile(file)) : undefined;
    },
  };
}

async function openBundle(file: string): Promise<ResultFiles> {
  const unreadable = (error: Error): never => {
    throw new SetupError(
      `${file} is not a whole zip file (${error.message}). Download the bundle again, or give a folder of documents.`,
    );
  };
  const zip = await promisify<string, yauzl.Options, yauzl.ZipFile>(yauzl.open)(file, {
    lazyEntries: true,
    autoClose: false,
  }).catch(unreadable);
  const entries = new Map<string, yauzl.Entry>();
  await new Promise((resolve, reject) => {
    zip.on("end", resolve).on("error", reject);
    zip.on("entry", (entry: yauzl.Entry) => {
      // People would read one of the two, and this would check the other.
      if (entries.has(entry.fileName)) return reject(new Error(`it holds ${entry.fileName} twice`));
      entries.set(entry.fileName, entry);
      zip.readEntry();
    });
    zip.readEntry();
  }).catch(unreadable);

  // A bundle that was unpacked and packed again often has all its files in one folder.
  const manifests = [...entries.keys()].filter((name) => path.posix.basename(name) === MANIFEST_PATH);
  const top = manifests.sort((a, b) => a.length - b.length)[0]?.slice(0, -MANIFEST_PATH.length) ?? "";
  const source = [...entries.keys()].find(
    (name) => name.startsWith(top + SOURCE_FOLDER) && /\/[^./][^/]*$/.test(name),
  );

  async function contentOf(entry: yauzl.Entry): Promise<Buffer> {
    if (entry.uncompressedSize > LARGEST_ENTRY_BYTES)
      throw new Error(`${entry.fileName} would unpack to over 1 GB`);
    const bytes = Buffer.alloc(entry.uncompressedSize);
    let offset = 0;
    for await (const chunk of await promisify(zip.openReadStream.bind(zip))(entry))
      offset += chunk.copy(bytes, offset);
    return bytes;
  }
  return {
    async read(name) {
      const entry = entries.get(top + name);
      return entry && contentOf(entry).catch(unreadable);
    },
    bundle: { source: source?.slice(top.length), events: eventsPathOf() },
  };
}

export async function readManifest(files: ResultFiles, location: string): Promise<Manifest> {
  const text = await files.read(MANIFEST_PATH);
  try {
    return manifestSchema.parse(JSON.parse(String(text)));
  } catch {
    throw new SetupError(
      `${location} has no ${MANIFEST_PATH} that this RunLens can read. Download the bundle from the run's page.`,
    );
  }
}
