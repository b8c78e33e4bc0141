import { type Browser, type Page, expect as playwrightExpect } from "@playwright/test";
import { test as base, vi } from "vitest";
import { hasBrowser, launchBrowser } from "@/e2e/testing/browser";
import { quickDatabase } from "@/e2e/testing/quick-database";
import { startServer } from "@/e2e/testing/server";
import { startScriptedModel } from "@/server/models/testing/scripted-model";

export const expect = playwrightExpect.configure({ timeout: 20_000 });

const VIEWPORT = { width: 1400, height: 900 };

interface Fixtures {
  /** Null unless asked for. */
  model: Awaited<ReturnType<typeof startScriptedModel>> | null;
  server: Awaited<ReturnType<typeof startServer>>;
  browser: Browser;
  /** Kept between tests, since a new tab has to fetch and compile the app again. */
  tab: Page;
  signedOutPage: Page;
  /** Signed in, for a test that opens an address of its own first. */
  blankPage: Page;
  /** Signed in and on the start page. */
  page: Page;
}

/**
 * A test file shares one server and one tab; each test has its own cookies and its own script for the model.
 * `embedded` keeps it on PGlite. FeedbackLens groups by wording unless it is `withEmbedder`.
 */
export function browserTest({
  withModel = false,
  withEmbedder = false,
  embedded = false,
  envOf = (model) => model?.env,
} = {}) {
  // A file's first test also waits for the server to create its database.
  vi.setConfig({ testTimeout: 240_000 });
  const test = base.extend<Fixtures>({
    model: [
      // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's needs from this pattern
      async ({}, use) => {
        const model = withModel ? await startScriptedModel() : null;
        await use(model);
        await model?.stop();
      },
      { scope: "file" },
    ],
    server: [
      async ({ model }, use) => {
        const database = embedded ? {} : await quickDatabase();
        const embedder = withEmbedder ? {} : { RUNLENS_EMBEDDER: "off" };
        const server = await startServer({ env: { ...database, ...embedder, ...envOf(model) } });
        await use(server);
        await server.stop();
      },
      { scope: "file" },
    ],
    browser: [
      // biome-ignore lint/correctness/noEmptyPattern: as above
      async ({}, use) => {
        const browser = await launchBrowser();
        await use(browser);
        await browser.close();
      },
      { scope: "file" },
    ],
    tab: [async ({ browser, server }, use) => use(await newTab(browser, server.url)), { scope: "file" }],
    async signedOutPage({ tab, server, model }, use) {
      const context = tab.context();
      const surprises: string[] = [];
      context.on("weberror", (error) => surprises.push(`Uncaught: ${error.error().message}`));
      context.on(
        "request",
        (request) => request.url().startsWith(server.url) || surprises.push(`Fetched ${request.url()}`),
      );
      await use(tab);
      await reset(tab);
      for (const list of model ? [model.script, model.requests] : []) list.length = 0;
      expect(surprises).toEqual([]);
    },
    async blankPage({ signedOutPage: page, server }, use) {
      await page.request.get(server.signInLink, { maxRedirects: 0 });
      await use(page);
    },
    async page({ signedOutPage: page, server }, use) {
      await page.goto(server.signInLink);
      await expect(button(page, "Choose a file")).toBeVisible();
      await use(page);
    },
  });
  return hasBrowser ? test : test.skip;
}

/** A tab with cookies of its own. It closes with the browser. */
export async function newTab(browser: Browser, baseURL: string): Promise<Page> {
  // A spinner that is drawn in software keeps a core busy.
  const context = await browser.newContext({ baseURL, reducedMotion: "reduce", viewport: VIEWPORT });
  context.setDefaultTimeout(20_000);
  return context.newPage();
}

/** Undoes what a test did to the tab. */
async function reset(tab: Page) {
  const context = tab.context();
  for (const other of context.pages()) if (other !== tab) await other.close();
  if (tab.url() !== "about:blank") await tab.evaluate(() => sessionStorage.clear());
  await tab.goto("about:blank");
  await tab.unrouteAll({ behavior: "ignoreErrors" });
  await tab.emulateMedia({ media: null, colorScheme: "light" });
  await tab.setViewportSize(VIEWPORT);
  await tab.mouse.move(0, 0);
  await context.clearCookies();
  context.removeAllListeners("weberror").removeAllListeners("request");
}

export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
export const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
export const runStatus = (page: Page) => page.getByRole("status", { name: "Run status" });
export const alert = (page: Page) => page.getByRole("main").getByRole("alert");
export const quotes = (page: Page) => page.getByRole("list", { name: "Quotes" }).getByRole("button");

export async function chooseFile(page: Page, name: string, content: string | Buffer) {
  await page
    .locator("input[type=file]")
    .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
}

export async function chooseDocument(page: Page, name: string, content: string) {
  await page.getByRole("radio", { name: "File summary" }).check();
  await chooseFile(page, name, content);
}

export async function runToSuccess(page: Page) {
  await button(page, "Start run").click();
  await succeeds(page);
}

/** A server's first run also starts its threads and loads the embedder. */
export async function succeeds(page: Page) {
  await expect(runStatus(page)).toContainText("Succeeded", { timeout: 90_000 });
}

export async function openDocument(page: Page, path: string) {
  await page.getByRole("tab", { name: "Documents" }).click();
  await page.getByRole("button", { name: path }).click();
}
