import type { PluginInfo, Preview } from "@/server/workbench/api";

type Schema = PluginInfo["inputSchema"];
type Choices = Preview["choices"];
export type Input = Record<string, unknown>;

export interface Option {
  value: string | number | boolean;
  label: string;
}

type Control =
  | { kind: "text" }
  | { kind: "date" }
  | { kind: "number"; min?: number; max?: number; whole: boolean }
  | { kind: "boolean" }
  | { kind: "one-of"; options: Option[] }
  | { kind: "some-of"; options: Option[] }
  | { kind: "lines"; numeric: boolean };

export interface Field {
  name: string;
  title: string;
  description?: string;
  required: boolean;
  /** What holds while the user has not touched the field: the preview's choice or the schema's default. */
  initial: unknown;
  control: Control;
  /** The heading that it is folded under. Without one, it is always in view. */
  group?: string;
  /** Shown only where a model is configured. */
  needsModel: boolean;
  /** Fields whose values mean nothing once this one changes. */
  clears: string[];
}

/** The input's `file` property, which the drop zone fills. */
export function fileFieldOf({ properties }: Schema) {
  const schema = properties?.file;
  if (typeof schema !== "object") return null;
  const accept = Array.isArray(schema.accept) ? schema.accept.map(String) : [];
  return { title: schema.title ?? "File", description: schema.description, accept };
}

/** The form for every other property of a plugin's input. */
export function fieldsOf(input: Schema, choices: Choices = {}): Field[] {
  return Object.entries(input.properties ?? {}).flatMap(([name, property]) => {
    if (name === "file" || typeof property !== "object") return [];
    const schema = withoutNull(property);
    const offered = choices[name];
    const control = controlFor(schema, offered);
    if (!control || offered?.length === 0) return [];
    const required = input.required?.includes(name) === true && schema.default === undefined;
    const selected = offered?.filter((choice) => choice.selected).map((choice) => choice.value);
    return {
      name,
      title: schema.title ?? name,
      description: schema.description,
      required,
      initial: (control.kind === "some-of" ? selected : selected?.[0]) ?? schema.default,
      control,
      group: typeof schema.group === "string" && !required ? schema.group : undefined,
      needsModel: schema.needsModel === true,
      clears: Array.isArray(schema.clears) ? schema.clears.map(String) : [],
    };
  });
}

/** An earlier run's input may name an option in other words; the preview then says which one it meant. */
export function shownValue({ name, control, initial }: Field, input: Input): unknown {
  const value = input[name];
  if (value === undefined) return initial;
  if (!("options" in control)) return value;
  const isOffered = (entry: unknown) => control.options.some((option) => option.value === entry);
  return [value].flat().every(isOffered) ? value : initial;
}

export function changedBy({ name, clears }: Field, value: unknown, input: Input): Input {
  const kept = Object.entries(input).filter(([other]) => !clears.includes(other));
  return { ...Object.fromEntries(kept), [name]: value };
}

function withoutNull(schema: Schema): Schema {
  const branch = schema.anyOf?.find((candidate) => candidate.type !== "null");
  const type = [branch?.type ?? schema.type].flat().find((candidate) => candidate !== "null");
  return Object.assign({}, branch, schema, { type });
}

function controlFor(schema: Schema, offered: Option[] | undefined): Control | null {
  if (schema.type === "array") {
    const item = typeof schema.items === "object" && !Array.isArray(schema.items) ? schema.items : {};
    const options = offered ?? optionsOf(item);
    if (options) return { kind: "some-of", options };
    return item.type === "object" ? null : { kind: "lines", numeric: isNumeric(item) };
  }
  const options = offered ?? optionsOf(schema);
  if (options) return { kind: "one-of", options };
  if (isNumeric(schema)) {
    return { kind: "number", min: schema.minimum, max: schema.maximum, whole: schema.type === "integer" };
  }
  if (schema.type === "boolean") return { kind: "boolean" };
  if (schema.type !== "string") return null;
  return { kind: schema.format === "date" ? "date" : "text" };
}

function isNumeric({ type }: Schema): boolean {
  return type === "number" || type === "integer";
}

/** An enum's values are shown by the `labels` in its meta, where it has them. */
function optionsOf(schema: Schema): Option[] | undefined {
  const labels = new Map<string, unknown>(Object.entries(schema.labels ?? {}));
  return schema.enum?.flatMap((value) =>
    value === null ? [] : { value, label: String(labels.get(String(value)) ?? value) },
  );
}
