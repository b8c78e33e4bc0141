import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { Page } from "@playwright/test";
import { expect } from "./pages";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** Each rule that the page, or the part of it that a selector names, breaks, with the element that breaks it. */
export async function violationsOn(page: Page, part?: string): Promise<string[]> {
  // Loading axe, and carrying its whole result out of the page, each cost about as much as a scan.
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(`${AXE};0`);
  return page.evaluate(async (part) => {
    const options = { resultTypes: ["violations"], selectors: false };
    const { violations } = await (window as any).axe.run(part ?? document, options);
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  }, part);
}

export async function expectAccessible(page: Page, part?: string) {
  expect(await violationsOn(page, part)).toEqual([]);
}
