import { posix } from "node:path";
import { openApiDocument, type RouteModule } from "@/app/_server/openapi";
import { route } from "@/app/_server/route";

// The bundler lists the files, so a new route is in the document without being named anywhere.
const files = import.meta.glob<RouteModule>("../../**/route.ts");
const NO_ROUTES = ["/_server", "/api/[...unknown]"];

export const GET = route(
  { summary: "Get this document", permission: "signed_in" },
  async ({ workbench, actor }) => {
    const routes: Record<string, RouteModule> = {};
    for (const [file, load] of Object.entries(files)) {
      const address = posix.dirname(posix.join("/api/openapi.json", file));
      if (!NO_ROUTES.includes(address)) routes[address] = await load();
    }
    const { version } = await workbench.info(actor);
    return openApiDocument(routes, {
      version,
      sessionCookie: `${workbench.ownerKey.cookiePrefix}.session_token`,
    });
  },
);
