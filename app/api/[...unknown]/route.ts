import { route } from "@/app/_server/route";
import { Refusal } from "@/server/workbench/api";

const notFound = route({ summary: "Refuse an unknown route", permission: "signed_in" }, () => {
  throw new Refusal("not_found", "The API has no such route.");
});

export { notFound as DELETE, notFound as GET, notFound as PATCH, notFound as POST, notFound as PUT };
