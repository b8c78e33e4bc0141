// Each failure is planted through the model, and then found as a person would find it: from the list of runs.
import type { Page } from "@playwright/test";
import { apiOf, NOTES } from "@/e2e/testing/api";
import { carefulAnswer } from "@/plugins/feedbacklens/model/testing/careful-model";
import { csvOf, reviews } from "@/plugins/feedbacklens/model/testing/model-run";
import type { ScriptedReply } from "@/server/models/testing/scripted-model";
import { MAX_REPAIRS, MAX_REPEATS } from "@/server/runtime/limits";
import { expectAccessible } from "./testing/axe";
import { alert, browserTest, button, expect, region, succeeds } from "./testing/pages";

const test = browserTest({ withModel: true });

const calling = (tool: string, args = {}): ScriptedReply => ({ calls: [[tool, args]] });
const times = (count: number, ...replies: ScriptedReply[]) => Array(count).fill(replies).flat();

/** Starts a run in which the model takes these turns, and which fails. It answers a tool's questions well. */
async function plant(
  { server, model },
  turns: ScriptedReply[],
  name: string,
  request: object,
  content = NOTES,
) {
  const api = apiOf(server);
  const remaining = [...turns];
  const reply = (asked) =>
    asked.tools?.length ? remaining.shift() : { text: JSON.stringify(carefulAnswer(asked)) };
  model.script.push(...Array(50).fill(reply));
  const id = await api.start(request, content, name);
  expect((await api.ended(id)).status).toBe("failed");
  expect(remaining).toEqual([]);
  model.script.length = 0;
  return id;
}

async function openFailed(page: Page, name: string) {
  await page.goto("/runs?status=failed");
  await page.getByRole("link", { name }).click();
}

async function showTheEvent(page: Page) {
  await alert(page).getByRole("link", { name: "Show the event" }).click();
  return page.getByRole("tree", { name: "Timeline" }).getByRole("treeitem", { selected: true });
}

test("finds a wrong tool, forks the run to success, and compares the two", async ({
  blankPage: page,
  server,
  model,
}) => {
  const markdown = "# Summary\n\nIt is late.";
  const script = [calling("analyze_structure"), ...times(MAX_REPEATS, calling("save_summary", { markdown }))];
  const original = await plant({ server, model }, script, "plan.md", { goal: "Save a summary" });

  await openFailed(page, "plan.md");
  await expect(alert(page)).toContainText(
    "kept calling “save_summary”, a tool that does not exist (5 times)",
  );
  await expect(await showTheEvent(page)).toHaveAccessibleName(/Failed save_summary/);
  await expect(region(page, "Details")).toContainText('There is no tool "save_summary"');
  await expect(region(page, "Details")).toContainText("It is late.");
  await expectAccessible(page);

  const paidFor = model.requests.length;
  model.script.push(calling("write_summary", { markdown }), { text: "Done." });
  await button(page, "Fork at the cause").click();
  await button(page, "Make the same call instead").click();
  await expect(page.getByRole("dialog")).toContainText("It begins with the call to save_summary");
  await button(page, "Cancel").click();
  await button(page, "Fork from here").click();
  await page.getByRole("dialog").getByLabel("Goal").fill("Save a summary with write_summary");
  await button(page, "Start the fork").click();
  await succeeds(page);
  await expect(page.getByText(/Reused: 1 tool call, 1 model call/)).toBeVisible();
  const sent = model.requests.slice(paidFor).map(({ messages }) => JSON.stringify(messages));
  expect(sent).toEqual(Array(2).fill(expect.stringMatching(/with write_summary.*analyze_structure.*Risks/)));

  await button(page, "Compare").click();
  await page
    .getByRole("list", { name: "Runs to compare with" })
    .getByRole("link", { name: /Its original/ })
    .click();
  await expect(region(page, "Run B")).toContainText("Forked from A");
  const cells = (title: string, row: RegExp) =>
    region(page, title).getByRole("row", { name: row }).getByRole("cell");
  await expect(cells("What they were given", /^Goal/)).toHaveText([
    "Save a summary",
    "Save a summary with write_summary",
  ]);
  await expect(cells("Time and cost", /^Model calls/)).toHaveText([
    "6",
    /^3\s+−3 against A\s+2 its own, 1 reused$/,
  ]);
  const parting = region(page, "Where they first part");
  await expect(parting).toContainText(
    /Turn 2: the model called save_summary.*Turn 2: the model called write_summary/s,
  );
  await expect(region(page, "Documents")).toContainText(
    /Structure: the same in both.*Summary: only B wrote it/,
  );
  await expectAccessible(page);

  await parting.getByRole("link", { name: /of run A/ }).click();
  await expect(page).toHaveURL(new RegExp(`/runs/${original}`));
  await expect(page.getByRole("treeitem", { selected: true })).toHaveAccessibleName(/Model turn 2/);
});

test("finds a forged quote behind checks that keep failing", async ({ blankPage: page, server, model }) => {
  const analyse: ScriptedReply = { calls: [["read_feedback"], ["find_themes"], ["write_backlog"]] };
  const forge = [
    calling("write_report", { summary: 'Riders say "the brakes failed on a hill".' }),
    { text: "Done." },
  ];
  const request = { plugin: "feedbacklens", goal: "What do riders say?" };
  await plant(
    { server, model },
    [analyse, ...times(1 + MAX_REPAIRS, ...forge)],
    "reviews.csv",
    request,
    csvOf(reviews(24)),
  );

  await openFailed(page, "reviews.csv");
  await expect(alert(page)).toContainText("“write_report” failed 4 times, and report.md was never written");
  await expect(alert(page)).toContainText('quotes "the brakes failed on a hill", which no row says');
  await expect(await showTheEvent(page)).toHaveAccessibleName(/Failed write_report/);
  await expect(region(page, "Details")).toContainText("Riders say");
  await expect(region(page, "Details")).toContainText("which no row says");
});

test("finds a rate limit that outlasts the retries", async ({ blankPage: page, server, model }) => {
  const limited = {
    status: 429,
    headers: { "retry-after": "0" },
    body: { error: { message: "Too many requests a minute." } },
  };
  const script = [calling("analyze_structure"), ...times(2, limited)];
  await plant({ server, model }, script, "busy.md", { goal: "Summarise it", limits: { maxRetries: 1 } });

  await openFailed(page, "busy.md");
  await expect(alert(page)).toContainText(/429 \(rate limit\) twice, until the retries ran out/);
  await expect(await showTheEvent(page)).toHaveAccessibleName(/Failed Model turn 2/);
  await expect(region(page, "Details")).toContainText(/429.*Too many requests a minute/);
  await expect(region(page, "Details")).toBeInViewport({ ratio: 0.99 });
  await expectAccessible(page);

  await page.setViewportSize({ width: 390, height: 700 });
  await page.getByRole("tab", { name: "Steps" }).click();
  await showTheEvent(page);
  await expect(region(page, "Details").getByRole("heading", { name: "Model turn 2" })).toBeInViewport();
});
