import type { Store } from "../store";
import { containing } from "../store/database";
import type { Actor } from "./access";
import { type FileInfo, idSchema } from "./api";
import { audit } from "./audit";
import { Refusal } from "./refusal";
import type { FileList, ListFiles } from "./shapes/files";

export interface Upload {
  name: string;
  body: AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
  /** The Content-Length, if one was sent. */
  declaredSize?: number;
}

export class Files {
  constructor(
    private readonly store: Store,
    private readonly maxBytes: number,
  ) {}

  async upload(actor: Actor, upload: Upload): Promise<FileInfo> {
    const { projectId, userId: uploaderId } = actor;
    const { name } = upload;
    this.refuseOverLimit(name, upload.declaredSize ?? 0);
    let id = "";
    const { size, sha256 } = await this.store.blobs.write(
      projectId,
      this.whole(upload),
      async (tx, blobId) => {
        ({ id } = await tx.file.create({ data: { projectId, name, blobId, uploaderId } }));
        await audit(tx, actor, "file.uploaded", { fileId: id });
      },
    );
    return { id, name, size, sha256 };
  }

  /** The newest first. */
  async list({ projectId }: Actor, { search, cursor, limit }: ListFiles): Promise<FileList> {
    const { file, run } = this.store.prisma;
    const rows = await file.findMany({
      where: { projectId, id: { lt: cursor }, name: containing(search) },
      include: { blob: { select: { size: true } }, uploader: { select: { id: true, name: true } } },
      orderBy: { id: "desc" },
      take: limit + 1,
    });
    const used = await run.groupBy({
      by: "fileId",
      where: { fileId: { in: rows.map(({ id }) => id) }, role: null },
      _count: true,
      _max: { id: true },
    });
    const files = rows.slice(0, limit).map(({ id, name, blob, uploader, createdAt }) => {
      const runs = used.find(({ fileId }) => fileId === id);
      const usage = { runs: runs?._count ?? 0, latestRunId: runs?._max.id ?? null };
      return { id, name, size: blob.size, uploader, createdAt: createdAt.toISOString(), ...usage };
    });
    return { files, nextCursor: rows.length > limit ? (files.at(-1)?.id ?? null) : null };
  }

  async get({ projectId }: Actor, id: string) {
    const file = idSchema.safeParse(id).success
      ? await this.store.prisma.file.findFirst({ where: { id, projectId }, include: { blob: true } })
      : null;
    if (!file?.blob.sha256) {
      throw new Refusal(
        "unknown_file",
        "input.file is not the id of an upload. Upload the file to this project first, and give its id.",
      );
    }
    return {
      id,
      blob: file.blob,
      source: { name: file.name, size: file.blob.size, sha256: file.blob.sha256 },
    };
  }

  /** The upload's bytes, failing before the end if they are too many, too few or none. */
  private async *whole({ name, body, declaredSize }: Upload): AsyncGenerator<Uint8Array> {
    const cutShort = new Refusal(
      "incomplete_upload",
      `The upload of ${name} was cut short, so nothing was kept. Upload it again.`,
    );
    let size = 0;
    try {
      for await (const bytes of body) {
        size += bytes.length;
        if (size > this.maxBytes) break;
        yield bytes;
      }
    } catch {
      throw cutShort;
    }
    this.refuseOverLimit(name, size);
    if (size !== (declaredSize ?? size)) throw cutShort;
    if (size === 0)
      throw new Refusal("empty_file", `${name} is empty. Choose a file that has something in it.`);
  }

  private refuseOverLimit(name: string, size: number): void {
    if (size <= this.maxBytes) return;
    const limit = `${Number((this.maxBytes / 2 ** 20).toFixed(2))} MB`;
    throw new Refusal(
      "too_large",
      `${name} is over the upload limit of ${limit}. Export fewer rows or columns, or split the file.`,
    );
  }
}
