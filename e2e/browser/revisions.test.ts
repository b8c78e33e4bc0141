import { writeFileSync } from "node:fs";
import path from "node:path";
import { buffer, text } from "node:stream/consumers";
import type { Page } from "@playwright/test";
import { ZipFile } from "yazl";
import { addPerson } from "@/e2e/testing/accounts";
import { apiOf } from "@/e2e/testing/api";
import { runCommand, scratchFolder } from "@/e2e/testing/server";
import { openResult } from "@/server/cli/result-files";
import { expectAccessible } from "./testing/axe";
import { alert, browserTest, button, expect, region, runStatus } from "./testing/pages";

const test = browserTest();

async function download(page: Page, name: string) {
  const link = page.getByRole("link", { name, exact: true });
  return (await Promise.all([page.waitForEvent("download"), link.click()]))[0];
}

test("edits beside a colleague, reviews what changed, undoes, and hands out what was approved", async ({
  page,
  server,
}) => {
  const ana = await addPerson(server, { name: "Ana" });
  const id = await ana.api.start();
  await ana.api.ended(id);
  const rewrite = (base: number, body: string) =>
    ana.api.post(`/api/runs/${id}/revisions`, {
      base,
      edit: { document: "summary.md", text: `# Summary\n\n${body}` },
    });
  await page.goto(`/runs/${id}`);

  await button(page, "Edit").click();
  const editor = page.getByLabel("Text of summary.md");
  await editor.fill("No heading.");
  await button(page, "Save").click();
  await expect(alert(page)).toContainText("fail their checks");
  await editor.fill("# Summary\n\nMine.");
  await rewrite(1, "Hers.");
  await expect(page.getByRole("article")).toContainText("Hers.");
  await expect(editor).toBeFocused();
  await page.getByRole("tab", { name: "History" }).click();
  await page.getByRole("tab", { name: "Documents" }).click();
  await button(page, "Save").click();
  await expect(alert(page)).toContainText("Revision 2 by Ana (Rewrote the summary) came first");
  await expect(editor).toHaveValue("# Summary\n\nMine.");
  await button(page, "Save").click();
  await expect(page.getByRole("article")).toContainText("Mine.");
  await expect(button(page, "Edit")).toBeFocused();

  await expect(button(page, "Approve")).toBeDisabled();
  await expect(region(page, "Review")).toContainText("returns the draft to Ana");
  await button(page, "Request changes").click();
  await expect(runStatus(page)).toContainText("Changes requested");
  await rewrite(3, "Ours.");
  await ana.api.post(`/api/runs/${id}/resubmit`);
  await page.goto(`/runs/${id}`);
  await expect(region(page, "Changes")).toContainText("-Mine.+Ours.");
  await button(page, "Approve").click();
  await expect(runStatus(page)).toContainText("Approved");

  await button(page, "Undo revision 4").click();
  await expect(region(page, "Revisions").getByRole("listitem").first()).toContainText(
    "Undid: Rewrote the summary",
  );
  await expect(runStatus(page)).toContainText("Draft");
  await expect(region(page, "Review")).toContainText("Revision 4 was approved by Owner");
  await expectAccessible(page);

  await button(page, "Open the approved documents").click();
  await expect(page.getByRole("article")).toContainText("Ours.");
  await expect(button(page, "Approve")).toBeDisabled();
  const report = await download(page, "Download");
  expect(report.suggestedFilename()).toMatch(/^summary-approved-by-Owner-\d{4}-\d\d-\d\d\.md$/);
  expect(await text(await report.createReadStream())).toMatch(
    /^> Approved by Owner on .*Revision 4\.\n\n# Summary/,
  );
  const zip = await download(page, "Download the zip");
  expect(await runCommand(["verify", await zip.path()])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("The manifest says: Approved by Owner"),
  });

  // The latest revision's zip, with its manifest made to claim an approval.
  const file = path.join(scratchFolder(), "claimed.zip");
  writeFileSync(file, Buffer.from(await (await apiOf(server).raw(`/api/runs/${id}/bundle`)).arrayBuffer()));
  const files = await openResult(file);
  const claimed = new ZipFile();
  for (const name of [
    "summary.md",
    "document_analysis.json",
    "source/notes.md",
    "journal/events.jsonl",
    "journal/history.json",
  ])
    claimed.addBuffer(await files.read(name), name);
  const manifest = JSON.parse(String(await files.read("manifest.json")));
  const review = { state: "approved", by: "Owner", at: null };
  claimed.addBuffer(Buffer.from(JSON.stringify({ ...manifest, review })), "manifest.json");
  claimed.end();
  writeFileSync(file, await buffer(claimed.outputStream));
  expect(await runCommand(["verify", file])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("does not hold the approval"),
  });
});
