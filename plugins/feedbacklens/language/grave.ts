import { type Grave, graveSchema } from "../vocabulary";

const REPORTS: Record<Grave, RegExp> = {
  data_loss: /\b(?:lost|deleted|erased|wiped) all (?:of )?my (?:data|notes|files|photos|history)|数据丢失/i,
  safety: /\bcaught fire|electric shock|漏电|起火/i,
  security: /\baccount (?:was|got|has been) hacked|被盗/i,
  wrong_charge: /\bcharged (?:me )?twice|double charged|重复扣/i,
};

export function findGrave(text: string): Grave | null {
  return graveSchema.options.find((grave) => REPORTS[grave].test(text)) ?? null;
}
