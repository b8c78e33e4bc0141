import { route } from "@/app/_server/route";
import { runtimesAnswer } from "@/server/workbench/shapes/answers";

export const GET = route(
  { summary: "List agent runtimes", permission: "signed_in", answer: runtimesAnswer },
  async ({ workbench }) => ({
    runtimes: await workbench.runtimes(),
  }),
);
