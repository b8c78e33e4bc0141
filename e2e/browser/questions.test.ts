import { carefulModel, questionIn } from "@/plugins/feedbacklens/model/testing/careful-model";
import { csvOf, reviews } from "@/plugins/feedbacklens/model/testing/model-run";
import { browserTest, button, chooseFile, expect, region, runStatus } from "./testing/pages";

const test = browserTest({ withModel: true });

test("shows a tool's progress and its model calls, and then the model's words in the backlog", async ({
  page,
  model,
}) => {
  let label = () => {};
  const allowed = new Promise<void>((resolve) => {
    label = resolve;
  });
  async function answer(request) {
    model.script.push(answer);
    if (questionIn(request).step === "label") await allowed;
    return carefulModel(request);
  }
  model.script.push(answer);
  await chooseFile(page, "rides.csv", csvOf(reviews(40)));
  await button(page, "Start run").click();

  const step = region(page, "Plan").getByRole("listitem").filter({ hasText: "Find the themes" });
  await expect(step.getByRole("progressbar", { name: /label/i })).toBeVisible();
  const timeline = page.getByRole("tree", { name: "Timeline" });
  await expect(
    timeline.getByRole("treeitem", { name: /find_themes/ }).getByRole("progressbar"),
  ).toBeVisible();
  await expect(timeline.getByRole("treeitem", { name: /Running Model call/ }).first()).toBeVisible();
  await timeline.getByRole("treeitem", { name: /Done Model call 1 / }).click();
  await expect(region(page, "Details")).toContainText(
    /Reply.*Matches what was sent.*Instructions.*Material.*would not unlock.*Tokens/s,
  );

  label();
  await expect(runStatus(page)).toContainText("Succeeded");
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  await expect(region(page, "Metrics")).toContainText(`Model calls${model.requests.length}Tokens`);
  await page.getByRole("tab", { name: "Overview" }).click();
  await expect(region(page, "Summary")).toContainText("by a language model (scripted)");
  const first = region(page, "Backlog").getByRole("listitem").first();
  await expect(first).toContainText(
    /and people give up\..*Acceptance criteria.*A failure says what to do next\./s,
  );
});
