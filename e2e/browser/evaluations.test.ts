import { browserTest, button, chooseDocument, expect, region, runToSuccess } from "./testing/pages";

const test = browserTest({ withModel: true });

test("compares two planners on an earlier run", async ({ page, model }) => {
  await chooseDocument(page, "launch.md", "# Launch plan\n\nWe ship in March.\n");
  await runToSuccess(page);
  model.script.push({ status: 401 }, { status: 401 });

  await page.goto("/evaluations");
  await page.getByRole("checkbox", { name: /launch.md/ }).check();
  await page.getByRole("group", { name: "Second variant" }).getByLabel("Planner").selectOption("stepwise");
  await page.getByLabel("Repeats").fill("2");
  await button(page, "Start 4 runs").click();

  await expect(page.getByText("All 4 runs have ended.")).toBeVisible({ timeout: 90_000 });
  const passed = region(page, "Comparison").getByRole("row", { name: /Passed its checks/ });
  await expect(passed.getByRole("cell")).toHaveText(["100%", "0%", /-100%, may be chance/]);
  await expect(region(page, "Why runs failed")).toContainText(/After: .*401.*\(2 runs\)/);
  await page.setViewportSize({ width: 390, height: 800 });
  await expect(passed.getByRole("cell").nth(1)).toBeInViewport({ ratio: 1 });
  await region(page, "Runs").getByRole("link", { name: "Failed" }).first().click();
  await expect(page.getByRole("main")).toContainText("401");
});
