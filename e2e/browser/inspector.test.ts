import { createHash } from "node:crypto";
import type { Page } from "@playwright/test";
import { apiOf, explore } from "@/e2e/testing/api";
import { neverAnswers } from "@/server/models/testing/scripted-model";
import { expectAccessible } from "./testing/axe";
import { alert, browserTest, button, chooseDocument, expect, region, runStatus } from "./testing/pages";

const test = browserTest({ withModel: true });

const tree = (page: Page) => page.getByRole("tree", { name: "Timeline" });
const lines = (page: Page, name?: string | RegExp) => tree(page).getByRole("treeitem", { name });
const chosen = (page: Page) => tree(page).getByRole("treeitem", { selected: true });
const reads = (count: number) => ({ calls: Array(count).fill(["read_text", { fromLine: 1, toLine: 1 }]) });

/** A scripted reply that waits until it is let go. */
function held(reply) {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  return Object.assign(() => released.then(() => reply), { release });
}

test("follows a run until the reader scrolls, and misses and repeats nothing when the stream is cut", async ({
  blankPage: page,
  server,
  model,
}) => {
  const api = apiOf(server);
  const [second, third] = [held(reads(10)), held(reads(10))];
  model.script.push(reads(30), second, third, neverAnswers);
  const id = await api.start({ goal: "Read" });
  const untilTurn = (turn: number) => api.follow(id, ({ data }) => data.turn === turn);
  await untilTurn(2);

  // The first connection breaks off inside its second message, and the run goes on while there is none.
  const asked: string[] = [];
  await page.route("**/outline?*", async (route) => {
    const { pathname, search } = new URL(route.request().url());
    if (asked.push(search) > 1) return route.continue();
    let body = "";
    for await (const text of (await api.raw(pathname + search)).body.pipeThrough(new TextDecoderStream())) {
      body += text;
      if (body.endsWith("}\n\n")) second.release();
      if (body.match(/^data: .*\n\n/gm)?.length > 1) break;
    }
    await untilTurn(3);
    await route.fulfill({
      contentType: "text/event-stream",
      body: body.slice(0, body.indexOf("}\n\n") + 40),
    });
  });
  await page.goto(`/runs/${id}?tab=timeline`);
  await expect(page.getByText("Reconnecting…")).toBeVisible();
  await expect(lines(page, /^Running Model turn 3/)).toBeInViewport();
  expect(asked).toEqual(["?after=0", "?after=65"]);

  await tree(page).hover();
  await page.mouse.wheel(0, -5000);
  await expect(lines(page, "Run created")).toBeInViewport();
  third.release();
  const events = await untilTurn(4);
  await expect(page.getByText(`${events.length} events`)).toBeVisible();
  await expect(lines(page, "Run created")).toBeInViewport();
  await button(page, "Follow the newest").click();
  await expect(lines(page, /^Running Model turn 4/)).toBeInViewport();

  await button(page, "Raw events").click();
  const listed = new Map();
  for (const top of [0, 800, 1600, 2400, 3200]) {
    await tree(page).evaluate((pane, to) => pane.scrollTo(0, to), top);
    await expect(
      tree(page).locator(`[aria-posinset="${Math.min(events.length, Math.round(top / 28) + 1)}"]`),
    ).toBeVisible();
    const rows = await lines(page).evaluateAll((all) =>
      all.map((row) => [row.ariaPosInSet, row.textContent]),
    );
    for (const [place, text] of rows) listed.set(Number(place) - 1, text.split(" ", 2).join(" "));
  }
  expect(listed).toEqual(new Map(events.map(({ seq, type }, index) => [index, `${seq} ${type}`])));
  await api.post(`/api/runs/${id}/cancel`);
});

test("keeps the fork dialog and its text while the run goes on and the window narrows", async ({
  blankPage: page,
  server,
  model,
}) => {
  const api = apiOf(server);
  const first = held(reads(1));
  model.script.push(first, neverAnswers);
  const id = await api.start({ goal: "Read" });
  await page.goto(`/runs/${id}?tab=timeline`);
  await expect(region(page, "Details")).toContainText("Model turn 1");
  await button(page, "Fork from here").click();
  const goal = page.getByRole("dialog").getByLabel("Goal");
  await goal.fill("Read it twice");

  first.release();
  await expect(page.locator("h2", { hasText: "Model turn 2" })).toBeAttached();
  await page.setViewportSize({ width: 390, height: 844 });
  await expect(page.getByText("Steps", { exact: true }).last()).toBeVisible();
  await expect(goal).toHaveValue("Read it twice");
  await expect.poll(() => model.script.length).toBe(0);
  await api.post(`/api/runs/${id}/cancel`);
});

test("finds text deep in a child run's payload, and keeps keys, zoom and address in step", async ({
  blankPage: page,
  server,
  model,
}) => {
  const api = apiOf(server);
  const long = `${"Nothing of note. ".repeat(600)}The "ÜBERWEISUNG" of 100% is late.`;
  model.script.push(
    explore("dates"),
    { calls: [["read_text", { fromLine: 0, toLine: 1 }]] },
    { text: long },
    { calls: [["read_text", { fromLine: 1, toLine: 77 }]] },
    neverAnswers,
  );
  const id = await api.start({ goal: "Read", planner: "parallel" });
  await expect.poll(() => model.script.length).toBe(0);
  await api.post(`/api/runs/${id}/cancel`);
  const [child] = (await api.get(`/api/runs?parent=${id}`)).runs;
  const search = (text: string) =>
    api.send(`/api/runs/${child.id}/events/search?${new URLSearchParams({ text })}`);
  expect((await search('"überweisung" of 100%')).body.seqs).toHaveLength(1);
  for (const absent of ["of 1%0", "cutOff", "\0"]) expect((await search(absent)).body.seqs).toEqual([]);
  expect((await search("x".repeat(201))).status).toBe(400);

  await page.goto(`/runs/${id}`);
  await expect(lines(page, /^Done dates/)).toHaveAttribute("aria-expanded", "false");
  await expect(page.getByRole("list", { name: "Where the time went" })).toContainText(
    /Queue.*Model.*Tools.*People.*Child runs/,
  );
  await expect(lines(page, /^Done dates/)).toContainText("1 error");
  await tree(page).press("n");
  await expect(chosen(page)).toContainText(/Failed.*read_text/);
  await expect(page).toHaveURL(new RegExp(`event=\\d+\\.${child.id}`));
  await page.reload();
  await expect(chosen(page)).toHaveAttribute("aria-level", "6");
  await expect(region(page, "Details")).toContainText(/In a child run.*fromLine/s);
  await expectAccessible(page);

  await tree(page).press("ArrowLeft");
  await expect(chosen(page)).toContainText("Model turn 1");
  const barWidth = async () => (await chosen(page).locator("[data-bar]").boundingBox()).width;
  const whole = await barWidth();
  await tree(page).press("z");
  expect(await barWidth()).toBeGreaterThan(whole * 1.5);
  await tree(page).press("0");
  expect(await barWidth()).toBe(whole);

  await tree(page).press("/");
  await page.keyboard.type(":77");
  await expect(lines(page)).toHaveText([/Model turn 2/, /read_text/]);
  await expect(tree(page).locator("mark")).toHaveText(["in details", ":77"]);
  await page.getByRole("searchbox", { name: "Search the run" }).fill("überweisung");
  await page.getByRole("combobox", { name: "Type" }).selectOption("Model calls");
  await expect(page).toHaveURL(/type=model/);
  await page.reload();
  await expect(lines(page)).toHaveText([/Model turn 1/, /explore/, /1 child run/, /dates/, /Model turn 2/]);
  await page.getByRole("combobox", { name: "Tool" }).selectOption("explore");
  await expect(page.getByText("Nothing in this run matches.")).toBeVisible();
});

const GOAL = { goal: "When do we ship?" };
const DONE = { text: "Done." };

test("leads from a failed run to the check, the call that wrote the fault and the request that told the model", async ({
  blankPage: page,
  model,
  server,
}) => {
  const api = apiOf(server);
  const calls = [["analyze_structure"], ["write_summary", { markdown: "No heading." }]];
  model.script.push({ calls }, DONE, DONE, DONE, DONE);
  const id = await api.start(GOAL);
  await api.ended(id);

  await page.goto(`/runs/${id}`);
  const details = region(page, "Details");
  const link = (name: string) => details.getByRole("link", { name, exact: true });
  await expect(alert(page)).toContainText("summary.md failed its check 4 times, until the repairs ran out");
  await expect(details).toContainText(/summary\.md.*Failed again.*No file was changed/s);

  await link("write_summary").click();
  await expect(details).toContainText(/Arguments.*No heading\..*Permission.*Allowed.*Files written/s);
  await details.getByRole("button", { name: /^Raw/ }).click();
  await expect(details).toContainText('type: "tool.finished"');

  await page.getByRole("link", { name: "Show the event" }).click();
  await link("its next turn").click();
  await expect(details).toContainText(
    /Matches what was sent.*2 new parts.*Findings of a check.*New.*The task is not done/s,
  );
  await expectAccessible(page);

  await button(page, "JSON").click();
  const json = await (await api.raw(await link("Download").getAttribute("href"))).text();
  const { events } = await api.get(`/api/runs/${id}/events`);
  const told = events.filter(({ type }) => type === "model.started")[2];
  expect(createHash("sha256").update(json).digest("hex")).toBe(told.data.requestSha256);

  const statusOf = async (path: string) => (await api.send(`/api/runs/${id}/${path}`)).status;
  const paths = [
    "requests/1",
    "requests/999",
    "requests/x",
    "inspection?events=1,999",
    `inspection?events=${Array(51).fill(1)}`,
  ];
  expect(await Promise.all(paths.map(statusOf))).toEqual([404, 404, 400, 404, 400]);
});

test("shows a reply as it arrives, and journals none of it", async ({ blankPage: page, model, server }) => {
  const api = apiOf(server);
  model.script.push({
    events: [{ choices: [{ delta: { content: "Let me think about" } }] }],
    ending: "hang",
  });
  const id = await api.start(GOAL);
  const { seq } = (await api.follow(id, ({ type }) => type === "model.started")).at(-1);
  await page.goto(`/runs/${id}?event=${seq}`);
  await expect(region(page, "Details")).toContainText(/Reply, as it arrives.*Let me think about/s);

  await api.post(`/api/runs/${id}/cancel`);
  await expect(region(page, "Details")).not.toContainText("Let me think about");
  await expect
    .poll(() => api.get(`/api/runs/${id}/requests/${seq}/reply`))
    .toEqual({ text: null, characters: 0 });
  expect(JSON.stringify(await api.get(`/api/runs/${id}/events`))).not.toContain("Let me think");
});

test("reaches the end of a long payload by search and as JSON", async ({
  blankPage: page,
  model,
  server,
}) => {
  const api = apiOf(server);
  const rows = Array.from({ length: 50_000 }, (_, row) => ({ says: `row (${row})` }));
  model.script.push({ text: JSON.stringify(rows), whole: true });
  const id = await api.start({ ...GOAL, limits: { maxIterations: 1 } });
  const { seq } = (await api.follow(id)).find(({ type }) => type === "model.finished");
  await page.goto(`/runs/${id}?event=${seq}`);

  const details = region(page, "Details");
  await details.getByRole("searchbox", { name: "Find" }).fill("ROW (49999)");
  await expect(details.locator("mark")).toHaveText("row (49999)");
  await expectAccessible(page);
  await details.getByRole("group", { name: "Show as" }).getByRole("button", { name: "JSON" }).click();
  for (const name of ["40,000 … 49,999", "49,900 … 49,999"])
    await details.getByRole("button", { name }).click();
  await expect(details).toContainText("says: row (49999)");
});

test("shows a model's progress as it happens, and cancels it", async ({ page, model }) => {
  const todos = [{ title: "Find the date", status: "running" }];
  const answer = held({
    calls: [
      ["write_todos", { todos }],
      ["read_text", { fromLine: 1, toLine: 3 }],
    ],
  });
  model.script.push(
    { status: 429, headers: { "retry-after": "0" }, body: { error: { message: "Slow down." } } },
    answer,
    neverAnswers,
  );
  await chooseDocument(page, "launch.md", "# Launch plan\n\nWe ship in March.\n");
  await expect(page.getByText("Your data stays on this RunLens server")).toBeVisible();
  await page.getByLabel("Goal").fill("When do we ship?");
  await expect(page.getByText(/will be sent to 127\.0\.0\.1/)).toBeVisible();
  await button(page, "Start run").click();
  const steps = region(page, "Plan").getByRole("listitem");
  await expect(lines(page, /Running Model turn 1, attempt 2/)).toBeVisible();
  await expect(lines(page, /Failed Model turn 1/)).toContainText("Retry in");
  await expect(page.getByText("Live", { exact: true })).toBeVisible();
  await expect(steps).toHaveText([/^Running/, /^Not started/, /^Not started/]);

  answer.release();
  await expect(steps).toHaveText([/^Done/, /^Running/, /^Not started/]);
  await expect(region(page, "The model’s todos")).toContainText("Find the date");
  await lines(page, "read_text").click();
  await expect(region(page, "Details")).toContainText(/fromLine: 1.*We ship in March\./s);

  await button(page, "Cancel run").click();
  await expect(runStatus(page)).toHaveText("Cancelled");
  await expect(region(page, "The model’s todos")).toContainText("Interrupted");
  await expect(lines(page, /Cancelled Model turn 2/)).toBeVisible();
  await expect(page.getByText("Live", { exact: true })).toHaveCount(0);
});

test("catches up after a lost connection, and renders a model's Markdown inert", async ({
  blankPage: page,
  server,
  model,
}) => {
  const markdown =
    '# Summary\n\n**March.** [More](/planted) ![chart](/planted.png)\n\n<img id="planted" src="/planted.png">\n';
  model.script.push({ calls: [["analyze_structure"], ["write_summary", { markdown }]] }, { text: "Done." });
  await page.route("**/outline?*", (route) => route.fulfill({ status: 502 }));
  await page.goto(`/runs/${await apiOf(server).start(GOAL)}`);
  await expect(page.getByText("The connection to RunLens was lost")).toBeVisible();
  await page.unrouteAll();
  await expect(runStatus(page)).toContainText("Succeeded");
  await expect(page.getByText("The connection to RunLens was lost")).toHaveCount(0);

  const summary = page.getByRole("article");
  await expect(summary.locator("strong")).toHaveText("March.");
  await expect(summary).toContainText('<img id="planted"');
  await expect(summary.locator("a, img")).toHaveCount(0);
});
