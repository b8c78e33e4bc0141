import { z } from "zod";
import { readConfig } from "../config";
import { OWNER_ID } from "../workbench/people/owner";
import { connect } from "./connect";

/** Whoever can open the data folder or the database is the owner, so this asks for nothing else. */
export async function recover(): Promise<void> {
  const { api, passing, close } = await connect(readConfig(process.env), () => {});
  const made = api.post(`/api/people/${OWNER_ID}/reset`, {}, z.object({ link: z.url() }));
  const { link } = await made.finally(close);
  const { pathname, search } = new URL(link);
  console.log(
    [
      "Choose the owner's new password with this link, good once and for a day:",
      "",
      `  ${passing ? `http://127.0.0.1:3000${pathname}${search}` : link}`,
      "",
      `${passing ? "RunLens must be running when you open it. " : ""}If you reach RunLens at another host or port, use that.`,
    ].join("\n"),
  );
}
