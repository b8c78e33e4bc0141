import { apiOf } from "@/e2e/testing/api";
import { carefulModel, questionIn, replyWith } from "@/plugins/feedbacklens/model/testing/careful-model";
import { csvOf, reviews } from "@/plugins/feedbacklens/model/testing/model-run";
import { RIDES, soundProse, withoutHelp } from "@/plugins/feedbacklens/questions/testing/ask";
import { expectAccessible } from "./testing/axe";
import {
  browserTest,
  button,
  chooseFile,
  expect,
  quotes,
  region,
  runStatus,
  succeeds,
} from "./testing/pages";

const test = browserTest({ withModel: true });

test("shows a tool's progress and its model calls, and leads from the report to the call that wrote a line and back", async ({
  page,
  server,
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

  const run = new URL(page.url()).pathname;
  const { title } = (await apiOf(server).get(`/api${run}/documents/product_backlog.json`)).items[1];

  await page.goto(`${run}?tab=documents`);
  await page.getByRole("heading", { name: `2. ${title}` }).hover();
  await button(page, `How this was made: 2. ${title}`).click();
  const drawer = page.getByRole("dialog");
  await expect(drawer).toContainText(/Passed it.*It rests on theme.*Named it/);
  await expectAccessible(page, "[role=dialog]");
  await drawer.getByRole("listitem").filter({ hasText: "Worded it" }).getByRole("link").click();

  await expect(page).toHaveURL(/tab=timeline&event=\d+/);
  const items = region(page, "What rests on this").getByRole("list", { name: "Backlog item" });
  await expect(items.getByRole("link")).toHaveText([title]);
  await items.getByRole("link").click();
  await expect(region(page, "Backlog").getByRole("button", { expanded: true })).toContainText(title);
  await expect(page.getByRole("heading", { name: title })).toBeInViewport();

  await region(page, "Stage by stage").getByText("Read by a model").getByRole("link", { name: "40" }).click();
  await drawer.getByRole("list", { name: "Rows" }).getByRole("button").first().click();
  await expect(drawer).toContainText(
    /Why it is here.*A model read it and put it in theme “Bikes do not unlock”/,
  );
});

test("asks about an analysis, opens a quote's row, and looks deeper", async ({
  blankPage: page,
  server,
  model,
}) => {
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
