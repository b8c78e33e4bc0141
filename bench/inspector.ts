// The timeline in Chromium: how soon a long run opens, how it scrolls, and how closely it follows a fast one.
import type { Browser, Page } from "@playwright/test";
import { DataFolder } from "@/server/data-folder";
import { createStore } from "@/server/store";
import { openDatabase } from "@/server/store/database";
import { beat } from "@/server/store/roster";
import { ensureOwner } from "@/server/workbench/access";
import { launchBrowser } from "./browser";
import { MadeUpRun, turns } from "./inspector-journals";
import { liveAcrossProcesses, liveInOneProcess } from "./inspector-live";
import { framesDuring, type Seen, seenOn, settled, signIn } from "./inspector-page";
import { withServer } from "./runlens";
import { type Cell, printTable, secondsOf, whole } from "./table";

const [SHORT, LONG] = [1000, 100_000];
const ROUNDS = 2;
const PAYLOAD_BYTES = 10 * 2 ** 20;
const LONG_FRAME_MS = 50;
const FRAME_HEAD = ["Frames", `Over ${LONG_FRAME_MS} ms`, "Longest frame, ms"];

const quantile = (sorted: number[], share: number) => sorted[Math.round(share * (sorted.length - 1))];
const frameCells = (frames: number[]) =>
  [frames.length, frames.filter((ms) => ms > LONG_FRAME_MS).length, frames.at(-1)].map(whole);

export async function inspector(): Promise<void> {
  const browser = await launchBrowser();
  try {
    await finishedRuns(browser);
    const live = [
      ["The server's own run, embedded database", await liveInOneProcess(browser)],
      [`Another process's run of ${whole(LONG)} events, Postgres`, await liveAcrossProcesses(browser, LONG)],
    ] as const;
    printTable(
      "Following a run",
      ["Run", "Events a second", "Delay, median ms", "99th percentile", "Worst", ...FRAME_HEAD],
      live.map(([name, { rate, delays, frames }]) => [
        name,
        ...[rate, ...[0.5, 0.99, 1].map((share) => quantile(delays, share))].map(whole),
        ...frameCells(frames),
      ]),
    );
  } finally {
    await browser.close();
  }
}

async function finishedRuns(browser: Browser): Promise<void> {
  const runs: { id: string; events: number }[] = [];
  let withPayload = "";
  async function seed(home: string) {
    const db = await openDatabase({ folder: new DataFolder(home).database });
    const store = createStore(db);
    await ensureOwner(store);
    await beat(db.pool, { id: "benchmark" });
    // Each is opened once, so the server has nothing of it in memory.
    for (const events of Array.from({ length: ROUNDS }, () => [SHORT, LONG]).flat()) {
      const run = await MadeUpRun.start(store, "benchmark");
      await run.fill(turns(), events - 1);
      await run.cancel();
      runs.push({ id: run.id, events });
    }
    const run = await MadeUpRun.start(store, "benchmark");
    const rows = Array.from({ length: PAYLOAD_BYTES / 64 }, (_, row) => ({
      row,
      text: "The export fails on large files, and says no more.",
    }));
    const payload = await store.blobs.ofRun(run.id).put(Buffer.from(JSON.stringify(rows)));
    await run.fill(
      turns(() => payload),
      6,
    );
    await run.cancel();
    withPayload = run.id;
    // As the worker does every ten minutes.
    await db.pool.query("VACUUM (ANALYZE)");
    await db.close();
  }

  await withServer(async ({ signInLink }) => {
    const open = await signIn(browser, signInLink);
    const payloadPage = await open(`/runs/${withPayload}`);
    await settled(payloadPage);
    const actions = [
      await timed(payloadPage, "Open a result of 10 MB", async () => {
        await payloadPage.getByRole("treeitem", { name: "read_text" }).click();
        await payloadPage
          .getByRole("region", { name: "Result, as text" })
          .getByText("The export fails")
          .first()
          .waitFor();
      }),
    ];
    await payloadPage.close();

    const opened: ((typeof runs)[number] & Seen)[] = [];
    for (const run of runs) {
      const page = await open(`/runs/${run.id}`);
      await settled(page);
      opened.push({ ...run, ...(await seenOn(page)) });
      if (run === runs.at(-1)) actions.push(...(await actionsOnLongRun(page)));
      await page.close();
    }
    printTable(
      "Opening a run, with an empty browser cache",
      ["Events", "First rows, ms", "Usable, ms", "All loaded, ms"],
      opened.map((run) => [run.events, run.firstRowsMs, run.usableMs, run.loadedMs].map(whole)),
    );
    printTable("Using the timeline", ["Action", "Took, ms", ...FRAME_HEAD], actions);
  }, seed);
}

async function timed(page: Page, name: string, work: () => Promise<unknown>): Promise<Cell[]> {
  let seconds = 0;
  const frames = await framesDuring(page, async () => {
    seconds = await secondsOf(work);
  });
  return [name, whole(1000 * seconds), ...frameCells(frames)];
}

async function actionsOnLongRun(page: Page): Promise<Cell[][]> {
  const tree = page.getByRole("tree");
  const scroll = (pixels: number) =>
    tree.evaluate(async (pane, step) => {
      pane.scrollTop = 0;
      for (let frame = 0; frame < 200; frame += 1) {
        await new Promise(requestAnimationFrame);
        pane.scrollTop += step;
      }
      if (pane.scrollTop < 100 * step) throw new Error("The timeline did not scroll.");
    }, pixels);
  const height = await tree.evaluate((pane) => pane.scrollHeight);
  const of = `${whole(LONG)} events`;
  return [
    await timed(page, `Scroll ${of}, 100 pixels a frame`, () => scroll(100)),
    await timed(page, `Scroll ${of}, from end to end`, () => scroll(height / 200)),
    await timed(page, `Show only the errors of ${of}`, async () => {
      await page.getByLabel("Errors only").check();
      await page.getByText(/^\d+ matches ·/).waitFor();
    }),
    await timed(page, `Search ${of}`, async () => {
      await page.getByLabel("Errors only").uncheck();
      await page.getByRole("searchbox").fill("(passage 24001)");
      await page.getByText(/^1 match ·/).waitFor();
    }),
  ];
}
