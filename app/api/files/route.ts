import { bodyOf, queryOf } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { Refusal, uploadQuerySchema } from "@/server/workbench/api";
import { listFilesSchema } from "@/server/workbench/shapes/files";

export const GET = route<object>("view", ({ workbench, actor, request }) =>
  workbench.files.list(actor, queryOf(request, listFilesSchema)),
);

export const POST = route<object>(
  "contribute",
  ({ workbench, actor, request }) => {
    const { name } = queryOf(request, uploadQuerySchema);
    if (request.headers.get("content-type")?.toLowerCase().startsWith("multipart/")) {
      throw new Refusal(
        "invalid_request",
        "Send the file's bytes as the body, not as a form: with curl, --data-binary @FILE.",
      );
    }
    const length = request.headers.get("content-length");
    return workbench.files.upload(actor, {
      name,
      body: bodyOf(request),
      declaredSize: length ? Number(length) : undefined,
    });
  },
  201,
);
