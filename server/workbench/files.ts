import type { Store } from "../store";
import type { Actor } from "./access";
import { type FileInfo, idSchema } from "./api";
import { Refusal } from "./refusal";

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

  async upload({ projectId }: Actor, upload: Upload): Promise<FileInfo> {
    this.refuseOverLimit(upload.name, upload.declaredSize ?? 0);
    const { id: blobId, size, sha256 } = await this.store.blobs.write(projectId, this.whole(upload));
    const { id, name } = await this.store.prisma.file.create({
      data: { projectId, name: upload.name, blobId },
    });
    return { id, name, size, sha256 };
  }

  async get({ projectId }: Actor, id: string) {
    const file = idSchema.safeParse(id).success
      ? await this.store.prisma.file.findFirst({ where: { id, projectId }, include: { blob: true } })
      : null;
    if (!file?.blob.sha256) {
      throw new Refusal(
        "unknown_file",
        "input.file is not the id of an upload. Send the file to POST /api/files first.",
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
