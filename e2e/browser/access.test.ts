import type { Locator, Page } from "@playwright/test";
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

/** Goes through the main screens, and calls `inspect` once each has loaded. */
async function tour(page: Page, inspect: (screen: string) => Promise<void>) {
  async function visit(screen: string, content: Locator) {
    await expect(content.first()).toBeVisible();
    await inspect(screen);
  }
  await visit("start", button(page, "Choose a file"));
  await chooseFile(page, `${"a_long_name_with_no_spaces_".repeat(3)}.csv`, feedbackCsv());
  await visit("preview", button(page, "Start run"));
  await runToSuccess(page);
  await visit("overview", quotes(page));
  await quotes(page).first().click();
  await visit("source row", page.locator("mark"));
  await button(page, "Close").click();
  await region(page, "Backlog").getByRole("link").first().click();
  await visit("rows", page.getByRole("list", { name: "Rows" }).getByRole("button"));
  await button(page, "Close").click();
  await openDocument(page, "report.md");
  await visit("report", page.getByRole("article"));
  await page.getByRole("tab", { name: "Timeline" }).click();
  await visit("timeline", region(page, "Details"));
  await page.goto("/");
  await button(page, "Try the sample").click();
  await runToSuccess(page);
  await visit("overview with dates", page.getByRole("toolbar"));
  await region(page, "Backlog").getByRole("link").first().click();
  await visit("rows with dates", page.getByRole("list", { name: "Rows" }).getByRole("button"));
  await page.goto("/runs");
  await visit("runs", page.getByRole("table"));
  await page.context().clearCookies();
  await page.goto("/sign-in");
  await visit("sign-in", button(page, "Sign in"));
}

const looks = [
  { colorScheme: "light", width: 1400 },
  { colorScheme: "dark", width: 375 },
] as const;

test("every screen passes axe and needs no sideways scroll, light and wide or dark and narrow", async ({
  page,
}) => {
  const faults: string[] = [];
  await tour(page, async (screen) => {
    for (const { colorScheme, width } of looks.toReversed()) {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 900 });
      const found = await violationsOn(page);
      const overflow = await page.evaluate(
        () => document.documentElement.scrollWidth - document.documentElement.clientWidth,
      );
      if (overflow > 0) found.push(`${overflow} px too wide`);
      faults.push(...found.map((fault) => `${screen}, ${colorScheme}: ${fault}`));
    }
  });
  expect(faults).toEqual([]);
});

test("the whole job can be done by keyboard", async ({ page }) => {
  async function reach(target: Locator, key = "Tab") {
    await expect(target).toBeVisible();
    for (let presses = 0; presses < 60; presses++) {
      if (await target.evaluate((element) => element === document.activeElement)) return;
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
