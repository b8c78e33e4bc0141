import { churn } from "./churn";
import { idle } from "./idle";
import { postgres } from "./postgres";
import { printTargets, type Target } from "./targets";
import { views } from "./views";
import { waiting } from "./waiting";

export const LOAD_PARTS = { waiting, views, idle, postgres, churn };

/** `scale` is the share of each part's full size and length. */
export async function load(wanted: string[], scale: number): Promise<void> {
  const targets: Target[] = [];
  for (const [name, measure] of Object.entries(LOAD_PARTS))
    if (wanted.length === 0 || wanted.includes(name)) targets.push(...(await measure(scale)));
  if (targets.length > 0) printTargets("RunLens against its targets under load", targets);
}
