import { text } from "node:stream/consumers";
import { addPerson, createProject } from "@/e2e/testing/accounts";
import { expectAccessible } from "./testing/axe";
import { browserTest, button, expect } from "./testing/pages";

const test = browserTest();

test("finds a draft in the inbox, discusses a passage, deletes it, and reads that in the audit trail", async ({
  page,
  server,
}) => {
  const project = await createProject(server, "Mobile");
  const ana = await addPerson(server, { name: "Ana", project });
  const id = await ana.api.start();
  await ana.api.ended(id);
  const rewrite = (base: number, body: string) =>
    ana.api.post(`/api/runs/${id}/revisions`, {
      base,
      edit: { document: "summary.md", text: `# Summary\n\n${body}` },
    });
  await rewrite(1, "- It is **late**.\n  - Very.\n\nShip it.");

  await page.goto("/inbox");
  await expect(page.getByRole("list", { name: "Inbox" })).toContainText(/notes\.md.*Mobile.*A draft by Ana/);
  await page.getByRole("link", { name: "Review", exact: true }).click();

  await button(page, "Comment on: Summary").press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.keyboard.type("<b>How</b> late?");
  await page.keyboard.press("Control+Enter");
  const thread = page.getByRole("list", { name: "Thread" }).getByRole("listitem");
  await expect(thread).toHaveText([/Owner.*<b>How<\/b> late\?/]);
  const passage = { document: "summary.md", fromLine: 3, toLine: 3 };
  await ana.api.post(`/api/runs/${id}/comments`, { passage, text: "A week." });
  await expect(thread).toHaveText([/How/, /Ana.*A week\./]);
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect(button(page, "2 comments on: It is late.")).toBeFocused();

  await page.getByText("Ship it.").hover();
  await button(page, "Comment on: Ship it.").click();
  await page.keyboard.type("When?");
  await rewrite(2, "Rewritten.");
  await expect(page.locator("article")).toContainText("Rewritten.");
  await button(page, "Comment").click();
  await button(page, "Resolve").click();
  await expect(button(page, "Reopen")).toBeFocused();
  await page.keyboard.press("Escape");
  await page.getByRole("tab", { name: "Comments" }).click();
  await expect(page.getByRole("list", { name: "Threads" }).getByRole("listitem")).toHaveText([
    /It is late\.Outdated.*A week/,
    /Ship it\.OutdatedResolved.*When\?/,
  ]);

  await page.goto(`/projects/${project}/files`);
  await button(page, "Delete notes.md").click();
  await expect(page.getByRole("list", { name: "What goes" })).toHaveText(
    /1 uploaded file1 run.*2 edits3 comments/,
  );
  await expectAccessible(page);
  await button(page, "Delete for good").click();
  await expect(page.getByText("Deleted notes.md.")).toBeFocused();
  expect((await ana.api.raw(`/api/runs/${id}`)).status).toBe(404);

  await page.getByRole("link", { name: "Audit" }).click();
  const entries = page.getByRole("list", { name: "Audit trail" }).getByRole("listitem");
  await expect(entries.first()).toContainText("Owner deleted a file");
  await page.getByLabel("Person").selectOption("Ana");
  await page.getByLabel("Action").selectOption("edited a draft");
  await expect(entries).toHaveText([
    /Ana rewrote the summary in revision 3 of a draft · deleted run/,
    /revision 2/,
  ]);
  await expectAccessible(page);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Export" }).click(),
  ]);
  expect((await text(await download.createReadStream())).trim().split("\n")).toHaveLength(3);

  await page.goto(`/projects/${project}/settings`);
  await button(page, "Delete project").click();
  await page.getByLabel("Type the project’s name").fill("Mobile");
  await button(page, "Delete for good").click();
  await expect(page.getByRole("list", { name: "Your projects" })).toHaveText("My projectAdmin");
});
