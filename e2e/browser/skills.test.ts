import type { Page } from "@playwright/test";
import { apiOf } from "@/e2e/testing/api";
import { folderWith, skillText } from "@/server/runtime/skills/testing/folder";
import { feedbackCsv } from "./testing/feedback";
import { browserTest, chooseFile, expect, runToSuccess } from "./testing/pages";

const select = (page: Page, name: string) => page.getByRole("combobox", { name, exact: true });
const fold = (page: Page, name: string) => page.locator("summary").filter({ hasText: name });
const runOn = (page: Page, server) => apiOf(server).get(`/api${new URL(page.url()).pathname}`);

const test = browserTest();

test("with no model, folds the skills away, names a malformed one, and says what a chosen one did", async ({
  page,
  server,
}) => {
  folderWith(
    { "skills/ours/SKILL.md": skillText("ours"), "skills/broken/SKILL.md": skillText("other") },
    server.home,
  );
  await page.reload();
  await chooseFile(page, "reviews.csv", feedbackCsv());
  await expect(fold(page, "Skill")).toContainText("1 cannot be used");
  await expect(fold(page, "How it runs")).toHaveCount(0);
  await fold(page, "Skill").click();
  await expect(
    page.getByText(/broken.SKILL\.md: Its name, "other", must be that of its folder/),
  ).toBeVisible();
  await select(page, "Skill").selectOption("Ours (yours)");
  await select(page, "Skill").selectOption("Feature demand");
  await runToSuccess(page);
  expect(await runOn(page, server)).toMatchObject({
    skill: "feature-demand",
    input: { severityWeight: 0 },
    notes: expect.arrayContaining([expect.stringContaining("were not used")]),
  });
});
