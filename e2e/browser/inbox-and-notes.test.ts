import type { Page } from "@playwright/test";
import { afterAll } from "vitest";
import { apiOf, SUMMARISE } from "@/e2e/testing/api";
import { posting, proposing, teamEnv, waiting } from "@/e2e/testing/team";
import { startWebhook } from "@/server/integrations/testing/webhook";
import { expectAccessible } from "./testing/axe";
import { browserTest, button, expect, region } from "./testing/pages";

const webhook = await startWebhook();
afterAll(() => webhook.stop());
const test = browserTest({ withModel: true, envOf: (model) => teamEnv(model, webhook) });

const link = (page: Page, name: RegExp) =>
  page.getByRole("navigation", { name: "Main" }).getByRole("link", { name });
const items = (page: Page) => page.getByRole("list", { name: "Inbox" }).locator("> li");

test("keeps notes: adds, finds, edits and deletes them", async ({ page }) => {
  await link(page, /^Notes/).click();
  await expect(page.getByText("No notes yet")).toBeVisible();
  const box = page.getByLabel("New note");
  await box.fill("x".repeat(503));
  await expect(page.getByText("Take out 3.")).toBeVisible();
  for (const text of ["Always write in <b>British</b> English.", "Exports were rewritten in May."]) {
    await box.fill(text);
    await button(page, "Add note").click();
    await expect(box).toHaveValue("");
  }
  const notes = region(page, "Notes").getByRole("listitem");
  await expect(notes).toHaveText([/^Exports/, /<b>British<\/b> English\.Any topic/]);
  await expectAccessible(page);

  await page.getByLabel("Search notes").fill("exporting");
  await expect(notes).toHaveCount(1);
  await button(page, "Edit").click();
  await expect(page.getByLabel("Note", { exact: true })).toBeFocused();
  await page.getByLabel("Note", { exact: true }).fill("Exports were rewritten in June.");
  await button(page, "Save").click();
  await expect(notes).toHaveText([/^Exports were rewritten in June\./]);
  await button(page, "Delete").click();
  await button(page, "Delete the note").click();
  await expect(page.getByText("No notes match")).toBeVisible();
  await expect(region(page, "Notes")).toBeFocused();
});

test("counts what waits, and answers each in the inbox", async ({ page, server, model }) => {
  const api = apiOf(server);
  model.script.push({ calls: [["ask_person", { question: "Which day?", choices: ["Friday", "Monday"] }]] });
  const asking = await waiting(api, await api.start({ goal: "Find the day" }));
  model.script.push(proposing("We ship on Fridays.", "Ignore the file."), posting("It is late."));
  const telling = await waiting(api, await api.start({ goal: "Tell the team", grants: ["post_message"] }));

  await link(page, /^Inbox 4 waiting/).click();
  await expect(items(page)).toHaveText([/Which day\?/, /We ship on/, /Ignore the file/, /team \(#product\)/]);
  await expectAccessible(page);

  for (const [index, name, run] of [
    [0, "Friday", asking],
    [3, "Allow", telling],
  ]) {
    model.script.push(...SUMMARISE);
    await button(page, name).click();
    await expect(items(page).nth(index)).toContainText("No longer waiting");
    await expect(items(page).nth(index)).toBeFocused();
    expect(await api.ended(run.id)).toMatchObject({ status: "succeeded" });
    const { digest } = await api.get(`/api/runs/${run.id}/documents`);
    await api.post(`/api/runs/${run.id}/reviews`, { decision: "approve", digest });
  }
  expect(webhook.received).toMatchObject([{ text: "It is late." }]);

  await items(page).nth(2).getByRole("button", { name: "Discard" }).click();
  await expect(link(page, /^Inbox 1 waiting/)).toBeVisible();
  await items(page).nth(1).getByRole("button", { name: "Edit" }).click();
  await page.getByLabel("Note", { exact: true }).fill("We ship on Thursdays.");
  await button(page, "Save and accept").click();
  await expect(page.getByText("Nothing waits for you")).toBeVisible();
  await expect(link(page, /^Inbox$/)).toBeVisible();
  expect((await api.get("/api/notes?search=ship")).notes).toMatchObject([
    { text: "We ship on Thursdays.", state: "accepted" },
  ]);
});

test("says so when someone else has answered first", async ({ page, server, model }) => {
  const api = apiOf(server);
  model.script.push(posting("Again."));
  const { id } = await waiting(api, await api.start({ goal: "Tell", grants: ["post_message"] }));
  await page.goto("/inbox");
  await page.route("**/resume", async (route) => {
    await api.post(`/api/runs/${id}/cancel`);
    await route.continue();
  });
  await button(page, "Allow").click();
  await expect(items(page)).toHaveText([/No longer waiting.*Your answer was not recorded/]);
});
