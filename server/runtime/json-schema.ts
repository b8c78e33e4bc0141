import { z } from "zod";
import { onceForEach } from "./once-for-each";

/** What a caller may send, as JSON Schema. All callers share the result. */
export const jsonSchemaOf = onceForEach((schema: z.ZodType): z.core.JSONSchema.JSONSchema => {
  const { $schema: _dialect, ...json } = z.toJSONSchema(schema, { io: "input" });
  return json;
});
