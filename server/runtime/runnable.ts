import type { Plugin } from "./contract";

/** Every plugin that a run can be of. */
export function withQuestionPlugins(plugins: readonly Plugin[]): Plugin[] {
  return plugins.flatMap((plugin) => (plugin.questions ? [plugin, plugin.questions.plugin] : [plugin]));
}
