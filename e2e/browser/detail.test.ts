import { createHash } from "node:crypto";
import { apiOf } from "@/e2e/testing/api";
import { expectAccessible } from "./testing/axe";
import { alert, browserTest, button, expect, region } from "./testing/pages";

const test = browserTest({ withModel: true });

const GOAL = { goal: "When do we ship?" };
const DONE = { text: "Done." };

test("leads from a failed run to the check, the call that wrote the fault and the request that told the model", async ({
  page,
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

test("shows a reply as it arrives, and journals none of it", async ({ page, model, server }) => {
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

test("reaches the end of a long payload by search and as JSON", async ({ page, model, server }) => {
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
