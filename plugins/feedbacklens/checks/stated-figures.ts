/** The figures that a passage may state, by their form. */
export type Allowed = Partial<Record<Form, (number | string | null)[]>>;

type Form = "date" | "rating" | "percent" | "score" | "count";

const FIGURE = /(?<date>\d{4}-\d\d-\d\d)|(?<value>\d+(?:,\d{3})*(?<decimals>\.\d+)?)(?<unit>★|\/10|%)?/g;

export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** 2025-07-30 is a date, 2.5★ or 7/10 a rating, 80% a share, 12.5 a score and 1,200 a count. */
export function figuresIn(text: string): { written: string; form: Form; value: number | string }[] {
  return [...text.matchAll(FIGURE)].map(
    ({ 0: written, groups: { date, value = "", decimals, unit } = {} }) => {
      if (date) return { written, form: "date", value: date };
      const form = unit === "%" ? "percent" : unit ? "rating" : decimals ? "score" : "count";
      return { written, form, value: Number(value.replaceAll(",", "")) };
    },
  );
}

/**
 * What is wrong with a passage's figures, whatever its words or language. `names` are texts from
 * elsewhere, whose digits are not figures.
 */
export function misstatements(text: string, allowed: Allowed, names: string[] = []): string[] {
  const bare = names
    .map(oneLine)
    .filter((name) => /\d/.test(name))
    .sort((a, b) => b.length - a.length)
    .reduce((rest, name) => rest.replace(wholeName(name), " "), oneLine(text));
  return figuresIn(bare)
    .filter(({ form, value }) => !allowed[form]?.includes(value))
    .map(({ written, form }) => {
      const right = allowed[form]?.filter((value) => value !== null) ?? [];
      return `states the ${form} ${written}, but ${right.length > 0 ? `it is ${right.join(" or ")}` : "there is none"}`;
    });
}

// A column named "1" must not take its digit out of "1,200".
function wholeName(name: string): RegExp {
  return new RegExp(
    `(?<!\\d[,.-]?)${name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}(?![,.-]?\\d|[★%]|/10)`,
    "g",
  );
}
