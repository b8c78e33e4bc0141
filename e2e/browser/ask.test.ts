import { replyWith } from "@/plugins/feedbacklens/model/testing/careful-model";
import { RIDES, soundProse, withoutHelp } from "@/plugins/feedbacklens/questions/testing/ask";
import { apiOf } from "../testing/api";
import { expectAccessible } from "./testing/axe";
import { browserTest, button, expect, quotes, runStatus, succeeds } from "./testing/pages";

const test = browserTest({ withModel: true });

test("asks about an analysis, opens a quote's row, and looks deeper", async ({ page, server, model }) => {
  await withoutHelp(model, async () => {
    await page.goto(`/runs/${await apiOf(server).start({ plugin: "feedbacklens" }, RIDES, "rides.csv")}`);
    await succeeds(page);
  });
  await page.getByRole("tab", { name: "Ask" }).click();
  await expect(page.getByText(/will be sent to 127\.0\.0\.1/)).toBeVisible();

  const question = "What do paying customers in Germany say about unlocking?";
  const card = page.getByRole("article", { name: question }).first();
  const answered = (tier: string) =>
    expect(card).toContainText(new RegExp(`${tier}Verified`), { timeout: 90_000 });
  await page.getByLabel("Effort").selectOption("Search only");
  await expect(page.getByText("Your data stays on this RunLens server")).toBeVisible();
  await page.getByLabel("Ask a question").fill(question);
  await page.keyboard.press("Enter");
  await answered("Search only");
  await expect(card).toContainText(/Only rows with country “Germany”.*Not applied: “paying”.*3 of 12 rows/s);
  await quotes(page).filter({ hasText: "after I scan it" }).click();
  await expect(card.locator("mark")).toHaveText("The bike won't unlock after I scan it.");
  await expect(card).toContainText("rider_0");

  model.script.push((request) => replyWith(request, { ...soundProse(request), sufficient: false }));
  await button(page, "Ask the model").click();
  await answered("One model call");
  await expect(card).toContainText("do not answer this question");

  const points = [{ text: "Scanning fails.", quoteIds: ["Q2-G0"] }];
  const answer = { sufficient: true, summary: "Bikes stay locked.", points, counts: [{ anyOf: ["unlock"] }] };
  model.script.push({ calls: [["search_rows"], ["write_answer", { answer }]] }, { text: "Done." });
  await button(page, "Look deeper").click();
  await answered("Step-by-step run");
  await expect(card).toContainText("Bikes stay locked.");
  await expectAccessible(page);

  await card.getByRole("link", { name: "See its run" }).click();
  await expect(runStatus(page)).toContainText("Succeeded");
  await expect(page.getByRole("tree", { name: "Timeline" })).toContainText("write_answer");
});
