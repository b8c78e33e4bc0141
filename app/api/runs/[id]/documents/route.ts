import { route } from "@/app/_server/route";
import { manifestSchema } from "@/server/runtime/events";
import { revisionQuerySchema } from "@/server/workbench/shapes/revisions";

export const GET = route(
  { summary: "Get the manifest", permission: "view", query: revisionQuerySchema, answer: manifestSchema },
  ({ workbench, actor, params, query }) => workbench.documents.manifest(actor, params.id, query.revision),
);
