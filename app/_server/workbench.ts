import type { Workbench } from "@/server/workbench";

export function workbench(): Workbench {
  if (!globalThis.runlensWorkbench)
    throw new Error("Start RunLens with `npm start` or `npm run dev`, not with `next`.");
  return globalThis.runlensWorkbench;
}
