import { writeFileSync } from "node:fs";
import path from "node:path";
import { stringify } from "yaml";
import { scratchFolder } from "@/e2e/testing/server";
import { readConfig } from "../../config";

/** A data folder that holds this configuration file, given as text or as its value. */
export function homeWith(file: string | object): string {
  const home = scratchFolder();
  writeFileSync(path.join(home, "config.yaml"), typeof file === "string" ? file : stringify(file));
  return home;
}

export function configOf(file: string | object, env = {}) {
  return readConfig({ RUNLENS_HOME: homeWith(file), ...env });
}
