import { route } from "@/app/_server/route";

export const GET = route<object>("signed_in", ({ workbench }) => ({ plugins: workbench.catalog.list() }));
