import type { Diagnosis } from "@/server/runtime/contract";
import { cacheStateOf, checkedCopy } from "./cache";
import { isTurnedOff, placesOf, runtimeWorks } from "./fetch";
import { MODELS, type Model } from "./models";

const subject = "Embeddings";

/** It fetches nothing and writes nothing. */
export async function diagnoseEmbedding(): Promise<Diagnosis[]> {
  if (isTurnedOff())
    return [{ level: "ok", subject, found: "Off (RUNLENS_EMBEDDER), so themes go by wording" }];
  if (await runtimeWorks())
    return Promise.all(Object.entries(MODELS).map(([family, model]) => diagnoseModel(family, model)));
  const advice =
    "Install again with optional packages, on a system with glibc. Until then themes go by wording.";
  return [{ level: "warning", subject, found: "ONNX Runtime does not load", advice }];
}

async function diagnoseModel(family: string, model: Model): Promise<Diagnosis> {
  const places = placesOf();
  const { signal } = new AbortController();
  const ok = (found: string) => ({ level: "ok", subject, found: `The ${family} model ${found}` }) as const;
  const state = await cacheStateOf(model, places, signal);
  if (state === "whole") return ok(`is whole, in ${places.cache}`);
  if (state === "damaged")
    return {
      ...ok(`in ${places.cache} is damaged`),
      level: "warning",
      advice: "The next run that needs it fetches it again. If this recurs, check the disk.",
    };
  if (!places.models)
    return ok(`is not cached; the first run that needs it fetches it from ${new URL(places.endpoint).host}`);
  return checkedCopy(model, places.models, signal).then(
    () => ok("is in RUNLENS_MODELS; the first run that needs it prepares it"),
    (error: Error) => ({
      level: "warning",
      subject,
      found: error.message,
      advice: "Put the published file there. Until then such text is grouped by wording.",
    }),
  );
}
