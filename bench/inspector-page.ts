// What the benchmark of the inspector sees from inside the page.
import type { Browser, Page } from "@playwright/test";

export interface Seen {
  /** Since the navigation began. */
  firstRowsMs?: number;
  /** When the timeline took keys and clicks. */
  usableMs?: number;
  loadedMs?: number;
  /** The time from each frame to the next. */
  frames: number[];
  /** How many events the page had drawn, and when by the clock. */
  counts: [count: number, at: number][];
}

declare const window: Window & { seen: Seen };

/** Runs in the page. A time is taken after the frame that shows the thing has been drawn. */
function watch() {
  const seen: Seen = { frames: [], counts: [] };
  window.seen = seen;
  let last = performance.now();
  requestAnimationFrame(function onFrame() {
    requestAnimationFrame(onFrame);
    seen.frames.push(performance.now() - last);
    last = performance.now();
    const isUsable = document.querySelector("[role=treeitem]");
    const hasRows = isUsable ?? document.querySelector("[data-first-lines] li")?.checkVisibility();
    const text = document.querySelector("[data-event-count]")?.textContent ?? "";
    const count = Number(/^([\d,]+) events$/.exec(text)?.[1]?.replaceAll(",", ""));
    setTimeout(() => {
      if (hasRows) seen.firstRowsMs ??= performance.now();
      if (isUsable) seen.usableMs ??= performance.now();
      if (!count || count === seen.counts.at(-1)?.[0]) return;
      seen.loadedMs ??= performance.now();
      seen.counts.push([count, Date.now()]);
    });
  });
}

export const seenOn = (page: Page) => page.evaluate(() => window.seen);

/** Gives a way to open addresses of the server, each signed in and with an empty cache. */
export async function signIn(browser: Browser, link: string) {
  const first = await browser.newPage();
  await first.goto(link);
  const storageState = await first.context().storageState();
  await first.close();
  return async (address: string): Promise<Page> => {
    const page = await browser.newPage({
      storageState,
      reducedMotion: "reduce",
      viewport: { width: 1400, height: 900 },
    });
    page.setDefaultTimeout(60_000);
    await page.addInitScript(watch);
    await page.goto(new URL(address, link).href, { waitUntil: "commit" });
    return page;
  };
}

/** Until the page has the whole journal, and the server has folded it for the header. */
export async function settled(page: Page): Promise<void> {
  await page.waitForFunction(
    () => window.seen?.loadedMs && document.querySelector("[aria-label='Run status']"),
  );
}

/** The times between frames while the work is done, in ascending order. */
export async function framesDuring(page: Page, work: () => Promise<unknown>): Promise<number[]> {
  const before = await page.evaluate(() => window.seen.frames.length);
  await work();
  await page.evaluate(
    () => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))),
  );
  return (await seenOn(page)).frames.slice(before).sort((a, b) => a - b);
}
