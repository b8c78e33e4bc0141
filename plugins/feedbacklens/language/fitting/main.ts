// `npm run fit` runs this from the repository's root. Run it after changing the examples, the rules or an embedder.
import { writeFileSync } from "node:fs";
import { ensureEmbedder } from "../../embedding/fetch";
import { openEmbedder } from "../../embedding/open";
import type { StoredWeights } from "../classifier";
import { HAN } from "../words";
import { readExamples } from "./examples";
import { fitWeights } from "./fit";

const FOLDER = "plugins/feedbacklens/language";
const examples = readExamples(`${FOLDER}/fitting/examples`);

function save(name: string, weights: StoredWeights): void {
  writeFileSync(`${FOLDER}/weights/${name}.json`, JSON.stringify(weights));
}

save("rules", await fitWeights(examples, null));
for (const family of ["english", "multilingual"] as const) {
  const found = await ensureEmbedder(family);
  if ("unavailable" in found) throw new Error(found.unavailable);
  const embedder = await openEmbedder(found.files);
  const readable = examples.filter(({ text }) => family === "multilingual" || !HAN.test(text));
  save(family, await fitWeights(readable, embedder));
  await embedder.close();
}
