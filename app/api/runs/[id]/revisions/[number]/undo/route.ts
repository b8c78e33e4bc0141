import { route } from "@/app/_server/route";
import { parseOrRefuse } from "@/server/workbench/api";
import { revisionNumberSchema } from "@/server/workbench/shapes/revisions";

export const POST = route<{ id: string; number: string }>(
  "contribute",
  ({ workbench, actor, params }) =>
    workbench.revisions.undo(
      actor,
      params.id,
      parseOrRefuse(revisionNumberSchema, params.number, "revision"),
    ),
  201,
);
