import path from "node:path";
import type { Locator, Page } from "@playwright/test";
import { runCommand, scratchFolder } from "@/e2e/testing/server";
import { violationsOn } from "./testing/axe";
import { feedbackCsv } from "./testing/feedback";
import {
  browserTest,
  button,
  chooseFile,
  expect,
  openDocument,
  quotes,
  region,
  runStatus,
  runToSuccess,
  succeeds,
} from "./testing/pages";

const test = browserTest();

let sampleRun: string | undefined;

/** The tests share one run. */
async function runSample(page: Page) {
  if (sampleRun) await page.goto(sampleRun);
  else {
    await page.goto("/");
    await button(page, "Try the sample").click();
    await runToSuccess(page);
    sampleRun = page.url();
  }
  await expect(region(page, "Backlog")).toBeVisible();
}

const drawer = (page: Page) => page.getByRole("dialog");
const total = (page: Page) => drawer(page).getByRole("status").first();
const rows = (page: Page) => page.getByRole("list", { name: "Rows" }).getByRole("listitem");

test("the whole job can be done by keyboard", async ({ page }) => {
  async function reach(target: Locator, key = "Tab") {
    await expect(target).toBeVisible();
    const element = await target.elementHandle();
    for (let presses = 0; presses < 60; presses++) {
      if (await element.evaluate((one) => one === document.activeElement)) return;
      await page.keyboard.press(key);
    }
    throw new Error(`${key} never reached ${target}`);
  }
  async function activate(target: Locator) {
    await reach(target);
    await page.keyboard.press("Enter");
  }
  await activate(button(page, "Try the sample"));
  await activate(button(page, "Start run"));
  await succeeds(page);
  sampleRun = page.url();
  await activate(quotes(page).first());
  await expect(page.locator("mark")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(quotes(page).first()).toBeFocused();

  await reach(page.getByRole("tab", { selected: true }), "Shift+Tab");
  await page.keyboard.press("End");
  await reach(page.getByRole("tree", { name: "Timeline" }));
  const detail = region(page, "Details").getByRole("heading", { level: 2 });
  for (const [key, title] of [
    ["Home", "Run created"],
    ["ArrowDown", "Started"],
    ["Escape", "Run succeeded"],
  ]) {
    await page.keyboard.press(key);
    await expect(detail).toHaveText(title);
  }
  await activate(button(page, "Approve"));
  await expect(runStatus(page)).toContainText("Approved");
});

test("a number opens as many rows as it says, and Back closes them", async ({ blankPage: page }) => {
  await runSample(page);
  // A view's classes exist only if the style sheet was built from its files too.
  const swatch = page.getByRole("list", { name: "Colours" }).locator("span").first();
  await expect(swatch).not.toHaveCSS("background-color", "rgba(0, 0, 0, 0)");
  for (const name of ["Summary", "Backlog", "Sentiment", "Where every row went"]) {
    const number = region(page, name)
      .getByRole("link", { name: /^\d+( rows)?$/ })
      .first();
    const count = Number.parseInt(await number.innerText(), 10);
    await number.click();
    await expect(total(page)).toHaveText(`${count} rows`);
    await expect(rows(page)).toHaveCount(Math.min(count, 50));
    await page.goBack();
    await expect(drawer(page)).toHaveCount(0);
  }

  const columns = page.getByRole("toolbar", { name: /^Rows by/ }).getByRole("link");
  await columns.first().focus();
  await page.keyboard.press("ArrowRight");
  await expect(columns.nth(1)).toBeFocused();
  const [, count] = (await columns.nth(1).getAttribute("aria-label"))?.match(/: (\d+ rows?)/) ?? [];
  await page.keyboard.press("Enter");
  await expect(total(page)).toHaveText(count);
  await rows(page).first().getByRole("button").click();
  await expect(drawer(page).getByRole("term")).toContainText(["review", "version"]);
});

test("searches, filters, sorts and pages the rows, and keeps that in the address", async ({
  blankPage: page,
}) => {
  await runSample(page);
  await region(page, "Where every row went").getByRole("link").last().click();
  await button(page, "Show more rows").click();
  await expect(rows(page)).toHaveCount(100);

  await page.getByRole("searchbox").fill("BARCODE");
  await page.getByRole("combobox", { name: "Order" }).selectOption("file");
  await page.getByRole("combobox", { name: "Rating" }).selectOption("1★");
  await expect(page).toHaveURL(/^(?=.*BARCODE)(?=.*rating)(?=.*sort=file)/);
  await expect(drawer(page).locator("mark").first()).toBeVisible();
  await page.reload();
  await expect(page.getByRole("searchbox")).toHaveValue("BARCODE");
  await expect(total(page)).toHaveText(/^\d+ rows$/);
  const texts = await rows(page).allInnerTexts();
  expect(texts.filter((text) => !/barcode.*· 1★/is.test(text))).toEqual([]);
  const numbers = texts.map((text) => Number(text.match(/Row (\d+)/)?.[1]));
  expect(numbers).toEqual(numbers.toSorted((a, b) => a - b));
  await expect(drawer(page).locator("mark").first()).toHaveText(/^barcode$/i);

  await page.getByRole("searchbox").fill("no such words");
  await expect(drawer(page)).toContainText("No row matches");
  await button(page, "Close").click();

  await region(page, "Problems and wishes").getByRole("listitem").getByRole("link").first().click();
  await expect(total(page)).toHaveText(/^\d+ rows$/);
  const inTheme = await total(page).innerText();
  await page.getByRole("button", { name: "Remove the filter" }).click();
  await expect(drawer(page).getByRole("heading")).toHaveText("Rows");
  await expect
    .poll(async () => Number.parseInt(await total(page).innerText(), 10))
    .toBeGreaterThan(Number.parseInt(inTheme, 10));
});

test("prints every item in light colours, with its standing and no navigation", async ({
  blankPage: page,
}) => {
  await runSample(page);
  const scores = page.getByRole("table", { name: "The score, taken apart" });
  await expect(scores).toHaveCount(1);
  await expect(runStatus(page)).toContainText(/Draft|Approved/);
  if ((await runStatus(page).innerText()).includes("Draft")) await button(page, "Approve").click();
  await expect(runStatus(page)).toContainText("Approved");
  await page.emulateMedia({ media: "print", colorScheme: "dark" });
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(255, 255, 255)");
  await expect(page.getByText(/^Approved by Owner on /)).toBeVisible();
  for (const role of ["navigation", "complementary", "tablist"] as const)
    await expect(page.getByRole(role)).toHaveCount(0);
  const backlog = await page.request.get(
    `/api${new URL(page.url()).pathname}/documents/product_backlog.json`,
  );
  await expect(scores).toHaveCount((await backlog.json()).items.length);
});

test("offers the run again with changes, and as one zip that verifies", async ({ blankPage: page }) => {
  await runSample(page);
  await page.getByRole("link", { name: "Change period or weights" }).click();
  await expect(page.getByLabel("Days to rank on")).toBeInViewport();
  await expect(page.getByLabel("Severity")).toBeVisible();
  await expect(page.getByLabel("Report language")).toBeHidden();
  await page.goBack();

  await openDocument(page, "feedback_rows.csv");
  await expect(page.getByText("Showing the first 200 rows")).toBeVisible();
  await expect(page.getByRole("row")).toHaveCount(201);
  await expect(page.getByRole("columnheader", { name: /^row$/i })).toHaveCount(1);

  const link = page.getByRole("link", { name: "Download the zip" });
  await expect(link).toHaveAccessibleDescription(/the whole source file.*runlens verify BUNDLE\.zip/);
  const [download] = await Promise.all([page.waitForEvent("download"), link.click()]);
  const zip = path.join(scratchFolder(), download.suggestedFilename());
  await download.saveAs(zip);
  expect(await runCommand(["verify", zip])).toMatchObject({ code: 0 });
});

const WIDE = { colorScheme: "light", width: 1400 } as const;
const NARROW = { colorScheme: "dark", width: 375 } as const;

test("every screen passes axe and needs no sideways scroll, light and wide or dark and narrow", async ({
  page,
}) => {
  const faults: string[] = [];
  /** A scan takes seconds, so `scanned` leaves out a look in which another test scans the screen. */
  async function visit(screen: string, content: Locator, scanned: object[], part?: string) {
    await expect(content.first()).toBeVisible();
    for (const look of [NARROW, WIDE]) {
      const { colorScheme, width } = look;
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 900 });
      const found = scanned.includes(look) ? await violationsOn(page, part) : [];
      const overflow = await page.evaluate(
        () => document.documentElement.scrollWidth - document.documentElement.clientWidth,
      );
      if (overflow > 0) found.push(`${overflow} px too wide`);
      faults.push(...found.map((fault) => `${screen}, ${colorScheme}: ${fault}`));
    }
  }
  await visit("start", button(page, "Choose a file"), [NARROW, WIDE]);
  await chooseFile(page, `${"a_long_name_with_no_spaces_".repeat(3)}.csv`, feedbackCsv());
  await visit("preview", button(page, "Start run"), [NARROW]);
  await runToSuccess(page);
  await visit("overview", quotes(page), []);
  await quotes(page).first().click();
  await visit("source row", page.locator("mark"), [NARROW, WIDE], "[role=dialog]");
  await button(page, "Close").click();
  await openDocument(page, "report.md");
  await visit("report", page.getByRole("article"), [NARROW, WIDE]);
  await page.getByRole("tab", { name: "Timeline" }).click();
  await visit("timeline", region(page, "Details"), [NARROW]);
  await runSample(page);
  await visit("overview with dates", page.getByRole("toolbar"), [NARROW]);
  await region(page, "Backlog").getByRole("link").first().click();
  await visit("rows", rows(page), [NARROW], "[role=dialog]");
  await page.goto("/runs");
  await visit("runs", page.getByRole("table"), [NARROW]);
  await page.context().clearCookies();
  await page.goto("/sign-in");
  await visit("sign-in", button(page, "Sign in"), [NARROW, WIDE]);
  expect(faults).toEqual([]);
});

test("a chosen theme overrides the system's, and is in the page as it arrives", async ({ page }) => {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await background()).not.toBe(light);
  await button(page, "Appearance").click();
  await page.getByRole("menuitemradio", { name: "Light" }).click();
  expect(await background()).toBe(light);
  expect(await (await page.request.get("/")).text()).toContain('data-theme="light"');
});
