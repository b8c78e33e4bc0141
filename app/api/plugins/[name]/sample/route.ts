import { route } from "@/app/_server/route";

export const POST = route<{ name: string }>(
  "contribute",
  ({ workbench, actor, params }) => workbench.previews.uploadSample(actor, params.name),
  201,
);
