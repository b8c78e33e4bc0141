import { startWebhook } from "@/server/integrations/testing/webhook";
import { startScriptedModel } from "@/server/models/testing/scripted-model";
import { folderWith } from "@/server/runtime/skills/testing/folder";

/** A scripted model and a chat channel named `team`, with the variables that give both to a server. */
export async function startTeamServices(moreConfig = (_baseUrl: string) => "") {
  const [model, webhook] = await Promise.all([startScriptedModel(), startWebhook()]);
  const config = `destinations: {team: {webhookUrlEnv: TEAM_WEBHOOK, description: "#product"}}\n`;
  const home = folderWith({ "config.yaml": config + moreConfig(model.baseUrl) });
  return {
    model,
    webhook,
    home,
    env: { ...model.env, TEAM_WEBHOOK: webhook.url, RUNLENS_HOME: home },
    stop: () => Promise.all([model.stop(), webhook.stop()]),
  };
}

export const posting = (text: string) => ({ calls: [["post_message", { destination: "team", text }]] });
export const proposing = (...texts: string[]) => ({ calls: texts.map((text) => ["propose_note", { text }]) });

/** The run, once it waits for a person. */
export async function waiting(api, id: string, afterSeq = 0) {
  await api.follow(id, ({ type, seq }) => type === "run.waiting" && seq > afterSeq);
  return api.get(`/api/runs/${id}`);
}
