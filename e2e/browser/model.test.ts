import type { Page } from "@playwright/test";
import { neverAnswers } from "@/server/models/testing/scripted-model";
import { alert, browserTest, button, chooseDocument, expect, region, runStatus } from "./testing/pages";

const test = browserTest({ withModel: true });

async function stateGoal(page: Page) {
  await chooseDocument(page, "launch.md", "# Launch plan\n\nWe ship in March.\n");
  await expect(page.getByText("Your data stays on this RunLens server")).toBeVisible();
  await page.getByLabel("Goal").fill("When do we ship?");
  await expect(page.getByText(/will be sent to 127\.0\.0\.1/)).toBeVisible();
  await button(page, "Start run").click();
}

const line = (page: Page, name: string | RegExp) =>
  page.getByRole("tree", { name: "Timeline" }).getByRole("treeitem", { name });

test("shows a model's progress as it happens, and cancels it", async ({ page, model }) => {
  let answer = () => {};
  const allowed = new Promise<void>((resolve) => {
    answer = resolve;
  });
  const todos = [{ title: "Find the date", status: "running" }];
  model.script.push(
    { status: 429, headers: { "retry-after": "0" }, body: { error: { message: "Slow down." } } },
    () =>
      allowed.then(() => ({
        calls: [
          ["write_todos", { todos }],
          ["read_text", { fromLine: 1, toLine: 3 }],
        ],
      })),
    neverAnswers,
  );
  await stateGoal(page);
  const steps = region(page, "Plan").getByRole("listitem");
  await expect(line(page, /Running Model turn 1, attempt 2/)).toBeVisible();
  await expect(line(page, /Failed Model turn 1/)).toContainText("Retry in");
  await expect(page.getByText("Live", { exact: true })).toBeVisible();
  await expect(steps).toHaveText([/^Running/, /^Not started/, /^Not started/]);

  answer();
  await expect(steps).toHaveText([/^Done/, /^Running/, /^Not started/]);
  await expect(region(page, "The model’s todos")).toContainText("Find the date");
  await line(page, "read_text").click();
  await expect(region(page, "Details")).toContainText(/fromLine: 1.*We ship in March\./s);

  await button(page, "Cancel run").click();
  await expect(runStatus(page)).toHaveText("Cancelled");
  await expect(region(page, "The model’s todos")).toContainText("Interrupted");
  await expect(line(page, /Cancelled Model turn 2/)).toBeVisible();
  await expect(page.getByText("Live", { exact: true })).toHaveCount(0);
});

test("catches up after a lost connection, and renders a model's Markdown inert", async ({ page, model }) => {
  const markdown =
    '# Summary\n\n**March.** [More](/planted) ![chart](/planted.png)\n\n<img id="planted" src="/planted.png">\n';
  model.script.push({ calls: [["analyze_structure"], ["write_summary", { markdown }]] }, { text: "Done." });
  await page.route("**/outline?*", (route) => route.fulfill({ status: 502 }));
  await stateGoal(page);
  await expect(page.getByText("The connection to RunLens was lost")).toBeVisible();
  await page.unrouteAll();
  await expect(runStatus(page)).toContainText("Succeeded");
  await expect(page.getByText("The connection to RunLens was lost")).toHaveCount(0);

  const summary = page.getByRole("article");
  await expect(summary.locator("strong")).toHaveText("March.");
  await expect(summary).toContainText('<img id="planted"');
  await expect(summary.locator("a, img")).toHaveCount(0);
});

test("opens a failed run on its cause, with its working files marked unverified", async ({ page, model }) => {
  model.script.push(
    { calls: [["analyze_structure"]] },
    { status: 401, body: { error: { message: "Incorrect API key provided." } } },
  );
  await stateGoal(page);
  await expect(alert(page)).toContainText(/This run failed.*key/s);
  await expect(button(page, "Approve")).toHaveCount(0);
  await page.getByLabel("Errors only").check();
  await expect(page.getByRole("tree", { name: "Timeline" }).getByRole("treeitem")).toHaveText([
    /Model turn 2/,
    /Run failed/,
  ]);
  await page.getByRole("tab", { name: "Documents" }).click();
  await expect(page.getByText("Unverified", { exact: true })).toBeVisible();
});
