const RUNS_EXPRESSION = /"(?:pattern|format|patternProperties)":/;
/** Under these, taking a condition away can refuse what the whole schema accepts. */
const NEEDS_EVERY_CONDITION =
  /"(?:not|if|oneOf|maxContains|patternProperties|unevaluated\w+)":|"const":[[{]|"enum":\[[^\]]*[[{]/;

/**
 * A schema, given as compact JSON, less what would run a regular expression: one could hold up the whole
 * process, or be in another language's dialect. It accepts all that the whole does. The server checks the rest.
 */
export function checkablePartOf(schema: string): Record<string, unknown> {
  if (!RUNS_EXPRESSION.test(schema)) return JSON.parse(schema);
  if (NEEDS_EVERY_CONDITION.test(schema)) return { type: "object" };
  // A property that has one of these names holds a schema, which is neither a string nor a list.
  return JSON.parse(schema, (key, value) =>
    (key === "pattern" || key === "format") && (typeof value === "string" || Array.isArray(value))
      ? undefined
      : value,
  );
}
