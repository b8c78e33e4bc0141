import fs from "node:fs";
import path from "node:path";
import { root } from "./toolchain.mjs";

/**
 * The licence and notices of every package that went into a bundle.
 * @param {import("esbuild").Metafile} metafile
 */
export function licencesOf({ inputs }) {
  const folders = Object.keys(inputs).flatMap(
    (file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? [],
  );
  return [...new Set(folders)]
    .sort()
    .map(licenceOf)
    .join(`\n\n${"-".repeat(80)}\n\n`);
}

/** @param {string} folder */
function licenceOf(folder) {
  const read = (/** @type {string} */ file) => fs.readFileSync(path.join(root, folder, file), "utf8").trim();
  const named = (/** @type {RegExp} */ pattern) =>
    fs.readdirSync(path.join(root, folder)).filter((file) => pattern.test(file));
  const { name, version } = JSON.parse(read("package.json"));
  const files = named(/^(licen[cs]e|notice|copying)/i);
  // A few packages have their licence only in the README.
  return [`${name} ${version}`, ...(files.length > 0 ? files : named(/^readme/i)).map(read)].join("\n\n");
}
