import { z } from "zod";
import { defineQuery, type ReadContext } from "@/server/runtime/contract";
import { check, isKept } from "../checks/check";
import { ANALYSIS_PATH, BACKLOG_PATH, REPORT_PATH, ROWS_PATH } from "../documents";
import { LABELS_INDEX } from "../rows/labels";
import { ROWS_INDEX } from "../rows/rows";

const PATHS = [ANALYSIS_PATH, BACKLOG_PATH, REPORT_PATH, ROWS_PATH, ROWS_INDEX, LABELS_INDEX];

/** Reads what an edit reads and checks it, so that the next edit finds all that in memory, and a thread running. */
export const warmUpQuery = defineQuery({
  arguments: z.strictObject({}),
  async run(_, { workspace, source, compute }: ReadContext<unknown>) {
    const files = new Map<string, Uint8Array>();
    for (const path of PATHS) {
      const bytes = await workspace.readBytes(path);
      if (!bytes || (path === ROWS_PATH && !isKept(bytes))) return { isWarm: false };
      files.set(path, bytes);
    }
    const documentBytes = (path: string) => files.get(path) ?? new Uint8Array();
    const document = (path: string) => Buffer.from(documentBytes(path)).toString();
    return { isWarm: (await check({ source, compute, document, documentBytes })).length === 0 };
  },
});
