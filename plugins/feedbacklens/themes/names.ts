// How a title is put when no customer's clause can be it.
import type { Role } from "../vocabulary";
import { lowerFirst } from "./clauses";

type Language = "en" | "zh";

/** The same for names that differ only in case and punctuation. */
export const nameKey = (name: string) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

export const requestName = (label: string, language: Language) =>
  language === "zh" ? `希望增加${label}` : `Requests for ${lowerFirst(label)}`;

/** `most` says whether the symptoms between them are true of most of the subject's rows. */
export function broadName(
  label: string,
  { symptoms, most, role, language }: { symptoms: string[]; most: boolean; role: Role; language: Language },
): string {
  if (symptoms.length === 0 && role === "strength") return label;
  return language === "zh"
    ? `${label}：${symptoms.length > 0 ? `${symptoms.join("、")}${most ? "" : "等"}` : "多种问题"}`
    : `${label}: ${symptoms.length > 0 ? [...symptoms, ...(most ? [] : ["etc."])].join(", ") : "various problems"}`;
}
