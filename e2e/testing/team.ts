import { folderWith } from "@/server/runtime/skills/testing/folder";

/** The variables of a server with this scripted model, and this webhook as the destination `team`. */
export function teamEnv(model, webhook, config = {}) {
  const destinations = { team: { webhookUrlEnv: "TEAM_WEBHOOK", description: "#product" } };
  const home = folderWith({ "config.json": JSON.stringify({ destinations, ...config }) });
  return { ...model.env, TEAM_WEBHOOK: webhook.url, RUNLENS_HOME: home, RUNLENS_EMBEDDER: "off" };
}

export const posting = (text: string): any => ({ calls: [["post_message", { destination: "team", text }]] });
export const proposing = (...texts: string[]): any => ({
  calls: texts.map((text) => ["propose_note", { text }]),
});

/** The run, once it waits for a person. */
export async function waiting(api, id: string, afterSeq = 0) {
  await api.follow(id, ({ type, seq }) => type === "run.waiting" && seq > afterSeq);
  return api.get(`/api/runs/${id}`);
}
