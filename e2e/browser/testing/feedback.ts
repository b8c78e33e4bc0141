import { stringify } from "csv-stringify/sync";

const PROBLEMS = [
  "The app crashes when I export a PDF",
  "Calendar sync fails and my meetings are missing",
  "I cannot log in because the password reset email never arrives",
];
const ENDINGS = [
  "",
  " on my tablet",
  " since Monday",
  " at work",
  " again",
  " every time",
  " today",
  " on wifi",
  " lately",
  " at home",
];

/** Thirty reviews of three problems, under the header `id,stars,review,reply`. Each review starts with `lead`. */
export function feedbackRows(lead = ""): string[][] {
  const reviews = ENDINGS.flatMap((ending) => PROBLEMS.map((problem) => `${lead}${problem}${ending}.`));
  return [
    ["id", "stars", "review", "reply"],
    ...reviews.map((review, index) => [
      `r${index}`,
      String(1 + (index % 2)),
      review,
      `We have opened ticket ${index} for you.`,
    ]),
  ];
}

export const feedbackCsv = (lead = "") => stringify(feedbackRows(lead));
