import type { Page } from "@playwright/test";
import { afterAll } from "vitest";
import { apiOf, SUMMARISE } from "@/e2e/testing/api";
import { teamEnv } from "@/e2e/testing/team";
import { startWebhook } from "@/server/integrations/testing/webhook";
import { neverAnswers } from "@/server/models/testing/scripted-model";
import { expectAccessible } from "./testing/axe";
import { feedbackCsv } from "./testing/feedback";
import { browserTest, button, chooseDocument, chooseFile, expect } from "./testing/pages";

const webhook = await startWebhook();
afterAll(() => webhook.stop());

const select = (page: Page, name: string) => page.getByRole("combobox", { name, exact: true });
const fold = (page: Page, name: string) => page.locator("summary").filter({ hasText: name });
const runOn = (page: Page, server) => apiOf(server).get(`/api${new URL(page.url()).pathname}`);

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

test("starts a run with the skill, planner, model, limits and grant chosen", async ({
  page,
  server,
  model,
}) => {
  await chooseFile(page, "reviews.csv", feedbackCsv());
  await select(page, "Skill").selectOption("Churn reasons");
  await expect(select(page, "Skill")).toHaveAccessibleDescription(/why people cancel.*Rating, Revenue/);
  await expect(page.getByLabel("Goal")).toHaveAttribute("placeholder", /^Why do people leave/);
  await expect(fold(page, "How it runs")).toContainText("Step by step, scripted");
  await fold(page, "Score weights").click();
  await expect(page.getByRole("spinbutton", { name: "Rating" })).toHaveValue("3");
  await page.getByRole("spinbutton", { name: "Revenue" }).fill("");

  await fold(page, "How it runs").click();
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

test("warns of the budget only where a model would be used", async ({ page, server, model }) => {
  const api = apiOf(server);
  model.script.push(...SUMMARISE);
  await api.ended(await api.start({ goal: "Spend" }));
  await page.reload();
  await chooseDocument(page, "plan.md", "# Plan\n\nShip.\n");
  await expect(page.getByText("Your data stays on this RunLens server")).toBeVisible();
  await expect(page.getByText("budget is nearly spent")).toHaveCount(0);
  await page.getByLabel("Goal").fill("When?");
  await expect(page.getByText("budget is nearly spent")).toBeVisible();
});
