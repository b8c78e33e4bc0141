import type { PluginInfo, Preview } from "@/server/workbench/api";

type Schema = PluginInfo["inputSchema"];
type Choices = Preview["choices"];

export interface Option {
  value: string | number | boolean;
  label: string;
}

type Control =
  | { kind: "text" }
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
    if (!control) return [];
    const selected = offered?.filter((choice) => choice.selected).map((choice) => choice.value);
    return {
      name,
      title: schema.title ?? name,
      description: schema.description,
      required: input.required?.includes(name) === true && schema.default === undefined,
      initial: (control.kind === "some-of" ? selected : selected?.[0]) ?? schema.default,
      control,
    };
  });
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
  return schema.type === "string" ? { kind: "text" } : null;
}

function isNumeric({ type }: Schema): boolean {
  return type === "number" || type === "integer";
}

function optionsOf(schema: Schema): Option[] | undefined {
  return schema.enum?.flatMap((value) => (value === null ? [] : { value, label: String(value) }));
}
