import { route } from "@/app/_server/route";
import { noticeLogSchema } from "@/server/workbench/shapes/notices";

export const GET = route(
  { summary: "Get the delivery log of notices", permission: "own", answer: noticeLogSchema },
  ({ workbench }) => workbench.noticeLog(),
);
