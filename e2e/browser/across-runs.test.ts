import { apiOf, SUMMARISE } from "@/e2e/testing/api";
import { expectAccessible } from "./testing/axe";
import { browserTest, button, chooseDocument, expect, region, runToSuccess } from "./testing/pages";

const test = browserTest({ withModel: true });

test("leads from the dashboard's figures to their runs, and from two of those to a comparison", async ({
  page,
  server,
  model,
}) => {
  const api = apiOf(server);
  model.script.push({ calls: [["<b>browse</b>"]] }, ...SUMMARISE, { calls: [["analyze_structure"]] });
  const good = await api.ended(await api.start({ goal: "Sum it up" }, undefined, "good.md"));
  const short = await api.ended(
    await api.start({ goal: "Be quick", limits: { maxIterations: 1 } }, undefined, "short.md"),
  );
  expect([good.status, short.status]).toEqual(["succeeded", "failed"]);
  const rows = page.locator("tbody").getByRole("row");

  await page.getByRole("navigation").getByRole("link", { name: "Dashboard" }).click();
  const figure = (name) => page.locator("dl > div", { has: page.getByText(name, { exact: true }) });
  await expect(figure("Success rate")).toContainText("50%");
  await expect(figure("Cost")).toContainText("unknown");
  await expect(figure("Live workers")).toContainText("1");
  await page.getByRole("combobox", { name: "Period" }).selectOption("Last 7 days");
  await page.getByText("The charts as a table").click();
  await expect(region(page, "By day").getByRole("rowheader")).toHaveCount(7);
  await expectAccessible(page);

  await region(page, "Tools that fail most").getByRole("link", { name: "<b>browse</b>" }).click();
  await expect(rows).toHaveText([/good\.md.*Succeeded.*unknown/]);
  await page.getByRole("checkbox", { name: "Tick good.md" }).check();
  await button(page, "Remove the filter Failing tool: <b>browse</b>").click();
  await expect(rows).toHaveCount(2);
  await button(page, "More filters").click();
  await page.getByRole("combobox", { name: "Error code" }).selectOption(short.error.code);
  await expect(page).toHaveURL(new RegExp(`errorCode=${short.error.code}`));
  await expect(rows).toHaveText([/short\.md.*Failed/]);
  await page.getByRole("checkbox", { name: "Tick short.md" }).check();
  await expect(page.getByRole("link", { name: "Compare" })).toHaveAttribute(
    "href",
    `/runs/compare?a=${good.id}&b=${short.id}`,
  );
  await expectAccessible(page);

  await button(page, "Clear all").click();
  await page.getByRole("searchbox").pressSequentially(good.id.slice(-12));
  await expect(rows).toHaveText([/good\.md/]);
});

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
