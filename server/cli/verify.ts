import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import path from "node:path";
import semver from "semver";
import { plugins } from "@/plugins";
import { type Finding, InputError, type Plugin } from "../runtime/contract";
import { sha256 } from "../runtime/hash";
import { digestOf, MANIFEST_PATH, type Manifest, manifestSchema } from "../runtime/manifest";
import { describeFindings, verifyDocuments } from "../runtime/verify";
import { workspaceOf } from "../runtime/workspace";
import { SetupError } from "../setup-error";
import { onUserPath, printable } from "./user-files";

const FINDINGS_SHOWN = 1000;

/** Resolves with the exit code. The checks run whatever the hashes say, since anyone can redo a hash. */
export async function verify(folder: string, sourceFile: string): Promise<number> {
  const manifest = await readManifest(folder);
  const plugin = pluginOf(manifest);
  const bytes = await onUserPath(`read ${sourceFile}`, () => readFile(sourceFile));
  const source = { name: manifest.source?.name ?? path.basename(sourceFile), sha256: sha256(bytes), bytes };

  // The plugin names the paths; a manifest could name any file on the machine.
  const documents = new Map<string, Buffer>();
  for (const { path: name } of plugin.documents) {
    const file = path.join(folder, name);
    if (existsSync(file)) documents.set(name, await onUserPath(`read ${file}`, () => readFile(file)));
  }

  const checked = await verifyDocuments(plugin, {
    workspace: workspaceOf(async (name) => documents.get(name)),
    source: async () => source,
    compute: async (task, argument) => task.run(argument),
  }).catch((error: unknown): Finding[] => {
    if (!(error instanceof InputError)) throw error;
    return [{ document: sourceFile, message: error.message }];
  });
  const hashes = hashFindings(manifest, documents, { path: sourceFile, sha256: source.sha256 });

  if (checked.length + hashes.length === 0) {
    console.log(
      `Verified against ${sourceFile}: ${[...documents.keys()].join(", ")}.\nDigest ${manifest.digest}`,
    );
    return 0;
  }
  // The hashes come last, where a long list cannot push them off the screen: they are often the cause.
  const lists = [checked, hashes].map((all) =>
    describeFindings({ findings: all.slice(0, FINDINGS_SHOWN), total: all.length }),
  );
  console.log(printable(["Not verified:", ...lists].filter(Boolean).join("\n")));
  return 1;
}

async function readManifest(folder: string): Promise<Manifest> {
  const file = path.join(folder, MANIFEST_PATH);
  const text = await onUserPath(`read ${file}`, () => readFile(file, "utf8"));
  try {
    return manifestSchema.parse(JSON.parse(text));
  } catch {
    throw new SetupError(
      `${file} is not a manifest that this RunLens can read. Download it again from the run's page.`,
    );
  }
}

function pluginOf({ plugin: { name, version } }: Manifest): Plugin {
  const plugin = plugins.find((candidate) => candidate.name === name);
  if (plugin && semver.satisfies(version, `<=${plugin.version}`, { includePrerelease: true })) return plugin;
  throw new SetupError(
    printable(
      `These documents were made by ${name} ${version}, which this RunLens does not have. Upgrade it.`,
    ),
  );
}

function hashFindings(
  manifest: Manifest,
  documents: Map<string, Buffer>,
  source: { path: string; sha256: string },
): Finding[] {
  const findings: Finding[] = [];
  if (source.sha256 !== manifest.source?.sha256) {
    findings.push({
      document: source.path,
      message: `Its SHA-256 hash differs from that of the run's source, ${manifest.source?.name}.`,
    });
  }
  for (const [document, bytes] of documents) {
    if (sha256(bytes) !== manifest.documents.find((entry) => entry.path === document)?.sha256) {
      findings.push({
        document,
        message: "Its SHA-256 hash differs from the manifest's: it was changed after the run.",
      });
    }
  }
  for (const { path: document } of manifest.documents.filter((entry) => !documents.has(entry.path))) {
    findings.push({
      document,
      message: "The manifest lists it, but it is missing or is not one of the plugin's documents.",
    });
  }
  if (digestOf(manifest.documents) !== manifest.digest) {
    findings.push({
      document: MANIFEST_PATH,
      message: "Its digest does not match the hashes that it lists.",
    });
  }
  return findings;
}
