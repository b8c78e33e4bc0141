import type { Page } from "@playwright/test";
import { afterAll } from "vitest";
import { apiOf, SUMMARISE } from "@/e2e/testing/api";
import { teamEnv } from "@/e2e/testing/team";
import { workbookOf } from "@/plugins/feedbacklens/reading/testing/workbook";
import { startWebhook } from "@/server/integrations/testing/webhook";
import { neverAnswers } from "@/server/models/testing/scripted-model";
import { expectAccessible } from "./testing/axe";
import { feedbackCsv } from "./testing/feedback";
import { alert, browserTest, button, chooseDocument, chooseFile, expect, region } from "./testing/pages";

const webhook = await startWebhook();
afterAll(() => webhook.stop());

const test = browserTest({
  withModel: true,
  envOf: (model) =>
    teamEnv(model, webhook, {
      providers: {
        paid: { baseUrl: model.baseUrl, models: { large: { prices: { input: 1, output: 2 } } } },
      },
      dailyBudget: { tokens: 1000, warnAt: 0.1 },
    }),
});

const REVIEWS = `date,stars,review,plan
03/04/2025,2,The lock jams after rain,Free
05/04/2025,1,The map freezes near the river,Pro
06/04/2025,4,Please add monthly receipts,Pro
`;

const headers = (page: Page) => region(page, "First rows of the file").getByRole("columnheader");
const select = (page: Page, name: string) => page.getByRole("combobox", { name, exact: true });
const group = (page: Page, name: string) => page.locator("summary").filter({ hasText: name });
const runOn = (page: Page, server) => apiOf(server).get(`/api${new URL(page.url()).pathname}`);

async function startedInput(page: Page) {
  const [request] = await Promise.all([
    page.waitForRequest((request) => request.url().includes("/api/runs?") && request.method() === "POST"),
    button(page, "Start run").click(),
  ]);
  await expect(page).toHaveURL(/\/runs\/.+/);
  return request.postDataJSON().input;
}

test("previews pasted lines, keeps the focus, and says what would go to the model", async ({ page }) => {
  await button(page, "Paste text").click();
  await page.keyboard.insertText("Dark mode\nSlow, heavy, and dear\n太慢了");
  await button(page, "Use this text").click();
  await expect(page.getByText("3 rows, 1 column")).toBeVisible();
  await expect(region(page, "First rows of the file").getByRole("cell")).toHaveText([
    "Dark mode",
    "Slow, heavy, and dear",
    "太慢了",
  ]);
  await expect(region(page, "Feedback export")).toBeFocused();

  await expect(
    page.getByText(/The chosen text will be sent to 127\.0\.0\.1.*calls? and [\d,]+ tokens/),
  ).toBeVisible();
  await page.getByLabel("Use the model").uncheck();
  await expect(page.getByText("Your data stays on this RunLens server")).toBeVisible();
});

test("asks which of day and month comes first, and starts again from a run's choices", async ({ page }) => {
  await chooseFile(page, "reviews.csv", REVIEWS);
  await expect(headers(page)).toHaveText([
    "Row",
    /date Date$/,
    /stars Rating$/,
    /review.*Text$/,
    /plan Segment$/,
  ]);
  const question = page.getByRole("radiogroup", { name: /"03\/04\/2025"/ });
  await question.getByLabel("Day first").check();
  await expect(page.getByText("dates, day first, from A (date)")).toBeVisible();
  await expect(question.getByLabel("Day first")).toBeFocused();
  await select(page, "Rating").selectOption("None");
  await expect(headers(page).nth(2)).toHaveText(/stars$/);
  await expect(page.getByRole("group", { name: "Segments" })).toBeHidden();
  await group(page, "More columns").click();
  await page.getByRole("group", { name: "Segments" }).getByLabel("plan").uncheck();
  await page.getByLabel("Use the model").uncheck();
  await expect(headers(page).last()).toHaveText(/plan$/);
  await expectAccessible(page);
  const input = await startedInput(page);
  expect(input).toEqual({
    file: expect.any(String),
    dateOrder: "day_first",
    ratingColumn: "none",
    segmentColumns: [],
    useModel: false,
  });

  const from = page.url().split("/").at(-1) ?? "";
  await page.goto(
    `/?${new URLSearchParams({ task: "feedbacklens", from, changes: '{"excludeBursts":true}' })}`,
  );
  await expect(region(page, "Feedback export")).toContainText("reviews.csv");
  await expect(page.getByLabel("Exclude bursts")).toBeChecked();
  await expect(page.getByLabel("Exclude bursts")).toBeVisible();
  expect(await startedInput(page)).toEqual({ ...input, excludeBursts: true });
});

test("offers a workbook's sheets, and forgets one sheet's columns on the next", async ({ page }) => {
  const workbook = await workbookOf({
    April: [
      ["id", "stars", "review"],
      [1, 2, "The lock jams after rain"],
      [2, 3, "The saddle slips"],
    ],
    May: [["comment"], ["The map freezes near the river"]],
  });
  await chooseFile(page, "reviews.xlsx", Buffer.from(workbook));
  await page.getByRole("group", { name: "Text columns" }).getByLabel("stars").check();
  await expect(headers(page).nth(2)).toContainText("Text");
  await select(page, "Sheet").selectOption("May");
  await expect(headers(page)).toHaveText(["Row", /comment.*Text$/]);
  await expect(alert(page)).toHaveCount(0);
});

test("starts a run with the skill, planner, model, limits and grant chosen", async ({
  page,
  server,
  model,
}) => {
  await chooseFile(page, "reviews.csv", feedbackCsv());
  await select(page, "Skill").selectOption("Churn reasons");
  await expect(select(page, "Skill")).toHaveAccessibleDescription(/why people cancel.*Rating, Revenue/);
  await expect(page.getByLabel("Goal")).toHaveAttribute("placeholder", /^Why do people leave/);
  await expect(group(page, "How it runs")).toContainText("Step by step, scripted");
  await group(page, "Score weights").click();
  await expect(page.getByRole("spinbutton", { name: "Rating" })).toHaveValue("3");
  await page.getByRole("spinbutton", { name: "Revenue" }).fill("");

  await group(page, "How it runs").click();
  await page.getByRole("radio", { name: "Fixed steps" }).check();
  await expect(page.getByText("Its instructions will not be used")).toBeVisible();
  await expect(page.getByLabel("post_message")).toBeDisabled();
  await page.getByRole("radio", { name: "Plan first" }).check();
  await page.getByLabel("post_message").check();
  await expect(page.getByLabel("Highest cost")).toHaveCount(0);
  await select(page, "Model").selectOption("large (paid)");
  await page.getByLabel("Highest cost (USD)").fill("0.5");
  await page.getByLabel("Most minutes").fill("20");
  await expect(page.getByText(/will be sent to 127\.0\.0\.1:\d+ \(large\)/)).toBeVisible();
  await expectAccessible(page);

  model.script.push(neverAnswers);
  await button(page, "Start run").click();
  await expect(page).toHaveURL(/\/runs\/.+/);
  expect(await runOn(page, server)).toMatchObject({
    skill: "churn-reasons",
    goal: expect.stringMatching(/^Why do people leave/),
    planner: "plan_first",
    model: { provider: "paid", name: "large" },
    limits: { maxCost: 0.5, timeoutMs: 1_200_000, maxIterations: 40 },
    grants: ["post_message"],
    input: { ratingWeight: 3, revenueWeight: 1 },
  });
  await expect.poll(() => model.script.length).toBe(0);
  await button(page, "Cancel run").click();
});

test("warns of the budget only where a model would be used", async ({ blankPage: page, server, model }) => {
  const api = apiOf(server);
  model.script.push(...SUMMARISE);
  await api.ended(await api.start({ goal: "Spend" }));
  await page.goto("/");
  await chooseDocument(page, "plan.md", "# Plan\n\nShip.\n");
  await expect(page.getByText("Your data stays on this RunLens server")).toBeVisible();
  await expect(page.getByText("budget is nearly spent")).toHaveCount(0);
  await page.getByLabel("Goal").fill("When?");
  await expect(page.getByText("budget is nearly spent")).toBeVisible();
});
