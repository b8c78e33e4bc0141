import { inPackage } from "../package-root";
import type { Plugin } from "../runtime/contract";
import { jsonSchemaOf } from "../runtime/json-schema";
import type { Registry } from "../runtime/registry";
import { loadSkills, type Skill } from "../runtime/skills/load";
import type { PluginInfo } from "./api";
import { parseOrRefuse, Refusal } from "./refusal";

/** The installed plugins and their skills, as requests name them. */
export class Catalog {
  private readonly skills: Map<Plugin, Skill[]>;

  constructor(private readonly registry: Registry) {
    this.skills = new Map(
      registry.plugins.map((plugin) => [plugin, loadSkills(inPackage("plugins", plugin.name, "skills"))]),
    );
    for (const plugin of registry.plugins) this.skill(plugin, plugin.defaultSkill);
  }

  list(): PluginInfo[] {
    return [...this.skills].map(([plugin, skills]) => ({
      name: plugin.name,
      version: plugin.version,
      title: plugin.title,
      description: plugin.description,
      inputSchema: jsonSchemaOf(plugin.input),
      plan: plugin.plan.map(({ id, title }) => ({ id, title })),
      documents: plugin.documents.map(({ path, title, mediaType }) => ({ path, title, mediaType })),
      skills: skills.map(({ name, description }) => ({ name, description })),
      externalTools: this.externalTools(plugin).map(({ name, description }) => ({ name, description })),
      views: plugin.views ?? [],
      sample: plugin.sample ? { title: plugin.sample.title } : null,
      hasPreview: plugin.preview !== undefined,
    }));
  }

  plugin(name: string): Plugin {
    const plugin = this.registry.plugins.find((candidate) => candidate.name === name);
    if (plugin) return plugin;
    throw new Refusal("unknown_plugin", `There is no plugin "${name}". ${chooseFrom(this.registry.plugins)}`);
  }

  grants(plugin: Plugin, names: string[]): string[] {
    const tools = this.externalTools(plugin);
    const unknown = names.find((name) => !tools.some((tool) => tool.name === name));
    if (unknown === undefined) return names;
    throw new Refusal(
      "unknown_grant",
      `${plugin.name} has no external tool "${unknown}". ${chooseFrom(tools)}`,
    );
  }

  private externalTools({ tools }: Plugin) {
    return [...tools, ...this.registry.sharedTools].filter(({ effect }) => effect === "external");
  }

  skill(plugin: Plugin, name: string | undefined): Skill | null {
    if (name === undefined) return null;
    const skills = this.skills.get(plugin) ?? [];
    const skill = skills.find((candidate) => candidate.name === name);
    if (skill) return skill;
    throw new Refusal("unknown_skill", `${plugin.name} has no skill "${name}". ${chooseFrom(skills)}`);
  }
}

/** Strict even where the plugin's schema is not: a misspelt option must not be passed over in silence. */
export function parseInput(plugin: Plugin, input: Record<string, unknown>): Record<string, unknown> {
  const fields = Object.keys(jsonSchemaOf(plugin.input).properties ?? {});
  const unknown = Object.keys(input).find((field) => !fields.includes(field));
  if (unknown !== undefined) {
    throw new Refusal(
      "invalid_request",
      `${plugin.name} has no input "${unknown}". Choose from: ${fields.join(", ")}.`,
    );
  }
  return Object(parseOrRefuse(plugin.input, input, "input"));
}

function chooseFrom(options: readonly { name: string }[]): string {
  return options.length > 0 ? `Choose from: ${options.map(({ name }) => name).join(", ")}.` : "It has none.";
}
