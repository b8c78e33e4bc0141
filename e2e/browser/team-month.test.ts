import type { Page } from "@playwright/test";
import { stringify } from "csv-stringify/sync";
import { PASSWORD } from "@/e2e/testing/accounts";
import { expectAccessible } from "./testing/axe";
import { browserTest, button, chooseFile, expect, region, runStatus, runToSuccess } from "./testing/pages";

const test = browserTest({ withEmbedder: true });

// Model-written. April says the same things as March in other words, and one thing more.
const SAID = {
  march: {
    crash: ["The app crashes when I export a PDF", "Exporting a PDF crashes it"],
    sync: ["Calendar sync fails and my meetings are missing", "My calendar does not sync"],
    fonts: ["Please add more fonts", "I wish there were more fonts to choose from"],
  },
  april: {
    crash: ["PDF export still crashes", "It crashes whenever I save as PDF"],
    sync: ["The calendar won't sync my meetings", "Calendar syncing is broken"],
    fonts: ["Could you add some other fonts", "We need a wider choice of fonts"],
    billing: ["I was charged twice for my subscription", "You billed my card twice"],
  },
};
const ENDINGS = ["", " on my tablet", " at work", " again", " today", " lately"];

/** Twelve rows of each matter, spread over the month. */
const rowsOf = (month: string, said: Record<string, string[]>) =>
  ENDINGS.flatMap((ending) =>
    Object.values(said).flatMap((texts) => texts.map((text) => `${text}${ending}.`)),
  ).map((text, at, all) => [
    `2025-${month}-${String(1 + Math.floor((28 * at) / all.length)).padStart(2, "0")}`,
    text,
  ]);
const [MARCH, APRIL] = [rowsOf("03", SAID.march), rowsOf("04", SAID.april)];
const exportOf = (rows: string[][]) => stringify([["date", "review"], ...rows]);

const link = (page: Page, name: string | RegExp) => page.getByRole("link", { name, exact: true });
const themes = (page: Page) => region(page, "Problems and wishes");

async function edit(page: Page, menu: RegExp, action: string, field: string, text: string) {
  await page.getByRole("button", { name: menu }).first().click();
  await page.getByRole("menuitem", { name: action }).click();
  await page.getByRole("textbox", { name: field }).fill(text);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toHaveCount(0);
}

async function openFromInbox(page: Page, file: string) {
  await page
    .getByRole("navigation", { name: "Main" })
    .getByRole("link", { name: /^Inbox/ })
    .click();
  await expect(link(page, file)).toBeVisible();
  await expectAccessible(page);
  await link(page, file).click();
}

test("a team's month: corrections to the first upload hold in the second, which shows a new problem", async ({
  page: admin,
  browser,
  server,
}) => {
  await button(admin, "Switch project").click();
  await admin.getByRole("menuitem", { name: "New project" }).click();
  await admin.getByLabel("Project name").fill("Notes app");
  await button(admin, "Create project").click();
  const invite = async (role: string, name: string) => {
    await admin.getByLabel("Role", { exact: true }).selectOption(role);
    const [made] = await Promise.all([
      admin.waitForResponse((one) => one.request().method() === "POST"),
      button(admin, "Create invitation link").click(),
    ]);
    await expect(admin.getByLabel("Invitation link")).toHaveValue((await made.json()).link);
    const page = await (
      await browser.newContext({
        baseURL: server.url,
        reducedMotion: "reduce",
        viewport: admin.viewportSize(),
      })
    ).newPage();
    await page.goto(await admin.getByLabel("Invitation link").inputValue());
    await page.getByLabel("Your name").fill(name);
    await page.getByLabel("Email").fill(`${role}@example.com`);
    await page.getByLabel("Password").fill(PASSWORD);
    await page.keyboard.press("Enter");
    await expect(link(page, "Notes app")).toBeVisible();
    return page;
  };
  const manager = await invite("member", "The manager");
  const reviewer = await invite("reviewer", "The reviewer");
  const upload = async (name: string, rows: string[][]) => {
    await link(manager, "New run").click();
    await chooseFile(manager, name, exportOf(rows));
    await runToSuccess(manager);
  };

  await upload("march.csv", MARCH);
  await expect(button(manager, "Approve")).toBeHidden();
  await openFromInbox(reviewer, "march.csv");
  await edit(reviewer, /^Edit theme: .*(crash|PDF)/i, "Rename…", "Name", "PDF export kills the app");
  await edit(reviewer, /^Edit item: .*font/i, "Reject…", "Reason", "We ship one typeface");
  await button(reviewer, "Request changes").click();
  await expect(runStatus(reviewer)).toContainText("Changes requested");
  await expect(button(reviewer, "Resubmit for the author")).toBeVisible();

  await openFromInbox(manager, "march.csv");
  await manager.getByRole("tab", { name: "Overview" }).click();
  await edit(manager, /^Edit theme: .*(sync|calendar)/i, "Rename…", "Name", "Meetings go missing");
  await button(manager, "Resubmit for review").click();
  await expect(runStatus(manager)).toContainText("Draft");
  await openFromInbox(reviewer, "march.csv");
  await expect(region(reviewer, "Changes")).toContainText("Meetings go missing");
  await expectAccessible(reviewer);
  await button(reviewer, "Approve").click();
  await expect(runStatus(reviewer)).toContainText("Approved");

  await upload("april.csv", [...MARCH.slice(18), ...APRIL]);
  for (const name of ["PDF export kills the app", "Meetings go missing"])
    await expect(link(manager, `${name}: 18 rows`)).toBeVisible();
  await expect(themes(manager).getByRole("link", { name: /new theme$/ })).toHaveText([/twice/i]);
  await expect(region(manager, "Rejected and shipped")).toContainText(
    /font.*We ship one typeface.*\d+ rows since/i,
  );
  await expectAccessible(manager);
  await openFromInbox(reviewer, "april.csv");
  await button(reviewer, "Approve").click();
  await expect(runStatus(reviewer)).toContainText("Approved");

  await link(admin, "Notes app").first().click();
  const changed = region(admin, "What changed since the last approved report");
  await expect(changed).toContainText(/added 48 rows, and shares 18.*twice.*Problem/i);
  await expect(region(admin, "Problems").getByText("added by the last report")).toHaveCount(1);
  await expect(admin.getByRole("listitem").filter({ hasText: "Meetings go missing" })).toContainText("24");
  await expectAccessible(admin);
  await link(admin, "Audit").click();
  await expect(admin.getByRole("listitem").filter({ hasText: /renamed a theme in revision/ })).toHaveCount(2);
  await expect(admin.getByRole("listitem").filter({ hasText: /The reviewer approved/ })).toHaveCount(2);
  await expectAccessible(admin);
});
