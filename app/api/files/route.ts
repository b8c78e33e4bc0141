import { bodyOf, queryOf } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { uploadQuerySchema } from "@/server/workbench/api";

export const POST = route<object>(({ workbench, actor, request }) => {
  const { name } = queryOf(request, uploadQuerySchema);
  const length = request.headers.get("content-length");
  return workbench.files.upload(actor, {
    name,
    body: bodyOf(request),
    declaredSize: length ? Number(length) : undefined,
  });
}, 201);
