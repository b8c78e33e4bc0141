import path from "node:path";
import type { Page } from "@playwright/test";
import { runCommand, scratchFolder } from "@/e2e/testing/server";
import { browserTest, button, expect, openDocument, region, runStatus, runToSuccess } from "./testing/pages";

const test = browserTest({ withEmbedder: true });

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
  await button(page, "Approve").click();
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
