import { z } from "zod";
import type {
  CheckContext,
  Compute,
  DocumentSpec,
  Finding,
  Plugin,
  SourceContext,
  WorkspaceReader,
} from "./contract";
import { headingFaults } from "./headings";
import { textOf } from "./payloads";

type DocumentContext = SourceContext & { workspace: WorkspaceReader };

/**
 * Checks that each required document exists and has its shape, and then, if all do, runs the plugin's
 * own checks. It needs only the documents and the source, so it also runs offline.
 */
export async function verifyDocuments(plugin: Plugin, context: DocumentContext): Promise<Finding[]> {
  const contents = await readDocuments(plugin, context);
  let findings: Finding[] = [];
  for (const spec of plugin.documents) {
    const faults = await shapeFaults(spec, contents.get(spec.path), context.compute);
    findings = findings.concat(faults.map((fault) => ({ document: spec.path, ...fault })));
  }
  return findings.length > 0 || !plugin.check ? findings : plugin.check(checkContext(contents, context));
}

/** What a plugin's checks and its score see of a run. */
export async function checkContextOf(plugin: Plugin, context: DocumentContext): Promise<CheckContext> {
  return checkContext(await readDocuments(plugin, context), context);
}

async function readDocuments({ documents }: Plugin, { workspace }: DocumentContext) {
  const contents = new Map<string, Uint8Array | undefined>();
  for (const { path } of documents) contents.set(path, await workspace.readBytes(path));
  return contents;
}

function checkContext(
  contents: Map<string, Uint8Array | undefined>,
  { source, compute }: SourceContext,
): CheckContext {
  const documentBytes = (path: string) => {
    const bytes = contents.get(path);
    if (!bytes) throw new Error(`${path} is not one of the plugin's documents.`);
    return bytes;
  };
  return { document: (path) => textOf(documentBytes(path)), documentBytes, source, compute };
}

export function describeFindings({ findings, total }: { findings: Finding[]; total: number }): string {
  const lines = findings.map(
    ({ document, subject, message }) => `- ${document}${subject ? ` (${subject})` : ""}: ${message}`,
  );
  if (total > findings.length) lines.push(`- and ${total - findings.length} more`);
  return lines.join("\n");
}

type Fault = Omit<Finding, "document">;

const SPACE = 0x20;

export const NOT_WRITTEN = "This required document has not been written.";

async function shapeFaults(
  spec: DocumentSpec,
  bytes: Uint8Array | undefined,
  compute: Compute,
): Promise<Fault[]> {
  if (!bytes) return [{ message: NOT_WRITTEN }];
  if (bytes.every((byte) => byte <= SPACE)) return [{ message: "The document is empty." }];
  if (spec.mediaType === "application/json") return jsonFaults(textOf(bytes), spec.schema);
  if (spec.headings) return compute(headingFaults, { text: textOf(bytes), required: spec.headings });
  return [];
}

function jsonFaults(text: string, schema: z.ZodType | undefined): Fault[] {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    return [{ message: `The document is not valid JSON (${String(error)}).` }];
  }
  return (schema?.safeParse(json).error?.issues ?? []).map(({ path, message }) => ({
    subject: nearestId(json, path),
    message: `${z.core.toDotPath(path) || "The document"}: ${message}`,
  }));
}

/** The `id` of the innermost object on the path that has one. */
function nearestId(value: unknown, [key, ...rest]: PropertyKey[]): string | undefined {
  if (typeof value !== "object" || value === null) return undefined;
  const own = "id" in value && typeof value.id === "string" ? value.id : undefined;
  return (key === undefined ? undefined : nearestId(Reflect.get(value, key), rest)) ?? own;
}
