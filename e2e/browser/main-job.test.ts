import { text } from "node:stream/consumers";
import { feedbackCsv, feedbackRows } from "./testing/feedback";
import {
  alert,
  browserTest,
  button,
  chooseDocument,
  chooseFile,
  expect,
  openDocument,
  quotes,
  region,
  runStatus,
  runToSuccess,
} from "./testing/pages";

const test = browserTest({ embedded: true, withEmbedder: true });

test("signs in with the token, and leaves when the session ends", async ({ signedOutPage: page, server }) => {
  await page.goto("/runs");
  await expect(page).toHaveTitle("Sign in · RunLens");
  await page.getByLabel("API token").fill("not-the-token");
  await button(page, "Sign in").click();
  await expect(alert(page)).toContainText(/token/i);
  await page.getByLabel("API token").fill(server.token);
  await button(page, "Sign in").click();
  await button(page, "Account").click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await expect(page).toHaveURL("/sign-in");

  await page.goto(server.signInLink);
  await expect(button(page, "Try the sample")).toBeVisible();
  await page.context().clearCookies();
  await button(page, "Try the sample").click();
  await expect(page).toHaveURL("/sign-in");
});

test("goes from an upload, through a quote's source row, to an approval that lasts", async ({ page }) => {
  await chooseFile(page, "reviews.csv", feedbackCsv());
  const chosen = page.getByRole("columnheader", { name: "(chosen)" });
  await expect(chosen).toHaveText([/review/]);
  await page.getByRole("checkbox", { name: "reply" }).check();
  await expect(chosen).toHaveText([/review/, /reply/]);
  await expect(page.getByText("Your data stays on this RunLens server")).toBeVisible();
  await expect(page.getByLabel("Goal")).toHaveCount(0);
  await runToSuccess(page);
  await expect(runStatus(page)).toContainText("Draft");
  await expect(page).toHaveTitle("reviews.csv · RunLens");

  const words = await quotes(page).first().locator("q").innerText();
  const row = Number((await quotes(page).first().innerText()).match(/Row (\d+)/)?.[1]);
  await quotes(page).first().click();
  await expect(page).toHaveURL(/quote=/);
  await page.reload();
  const source = page.getByRole("dialog", { name: `Row ${row}` });
  await expect(source.locator("mark")).toHaveText(words);
  for (const cell of feedbackRows()[row - 1]) await expect(source).toContainText(cell);
  await button(page, "Close").click();

  await page.getByLabel("Comment", { exact: true }).fill("Matches what support hears.");
  await button(page, "Approve").click();
  await expect(runStatus(page)).toContainText("Approved");
  await page.reload();
  await expect(runStatus(page)).toContainText("Approved");
  await expect(region(page, "Review")).toContainText("Matches what support hears.");

  await openDocument(page, "feedback_analysis.json");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Download", exact: true }).click(),
  ]);
  expect(download.suggestedFilename()).toMatch(/^feedback_analysis-approved-by-.+-\d{4}-\d\d-\d\d\.json$/);
  const analysis = JSON.parse(await text(await download.createReadStream()));
  expect(analysis.source.textColumns.map(({ name }: any) => name)).toEqual(["review", "reply"]);
});

test("runs another plugin through the same pages, keeping every decision", async ({ page }) => {
  await chooseDocument(
    page,
    "launch.md",
    "# Launch plan\n\nWe ship in March.\n\n## Risks\n\nThe supplier is late.\n",
  );
  await expect(region(page, "Start of the file")).toContainText("We ship in March.");
  await runToSuccess(page);
  await expect(page.getByRole("tab")).toHaveText([/Documents/, "Comments", "History", "Timeline"]);
  await expect(page.getByRole("article")).toContainText("We ship in March.");

  await page.getByLabel("Comment", { exact: true }).fill("Name the supplier.");
  await button(page, "Request changes").click();
  await expect(runStatus(page)).toContainText("Changes requested");
  await button(page, "Change the decision").click();
  await button(page, "Reject").click();
  await expect(region(page, "Review").getByRole("listitem")).toHaveText([
    /^Rejected/,
    /^Changes requested.*Name the supplier\./,
  ]);

  await page.getByRole("navigation").getByRole("link", { name: "Runs" }).click();
  await page.getByRole("combobox", { name: "Review" }).selectOption("Rejected");
  await page.getByRole("searchbox").pressSequentially("launch");
  await expect(page).toHaveURL("/runs?review=rejected&search=launch");
  await page.reload();
  await expect(page.getByRole("row")).toHaveText([/Status/, /launch\.md.*File summary.*Succeeded.*Rejected/]);
  await page.getByRole("combobox", { name: "Status" }).selectOption("Failed");
  await expect(page.getByText("No runs match")).toBeVisible();
});

test("pages through the runs, newest first", async ({ page }) => {
  for (const name of ["paged-1.md", "paged-2.md"]) {
    await page.goto("/");
    await chooseDocument(page, name, "# Notes\n\nNothing new.\n");
    await runToSuccess(page);
  }
  await page.goto("/runs?search=paged&limit=1");
  const names = page.getByRole("table").getByRole("link");
  await expect(names).toHaveText(["paged-2.md"]);
  await button(page, "Older").click();
  await expect(names).toHaveText(["paged-1.md"]);
  await expect(button(page, "Older")).toBeDisabled();
});

test("names what is wrong with a file, and takes the next one", async ({ page }) => {
  await chooseFile(page, "empty.csv", "");
  await expect(alert(page)).toContainText(/is empty/);
  await chooseFile(page, "photo.csv", Buffer.from("89504e470d0a1a0a0000000d494844520000000100000001", "hex"));
  await expect(alert(page)).toContainText(/binary|image|not text|not a text/i);
  await chooseFile(page, "numbers.csv", "a,b\n1,2\n3,4\n5,6\n");
  await expect(alert(page)).toContainText(/column/);
  await expect(button(page, "Start run")).toBeDisabled();
  await chooseFile(page, "reviews.csv", feedbackCsv());
  await expect(button(page, "Start run")).toBeEnabled();
});

test("refuses a dropped file that is over the limit without sending it", async ({ page }) => {
  const { maxUploadBytes } = await (await page.request.get("/api/workbench")).json();
  const uploads: string[] = [];
  page.on("request", (request) => request.url().includes("/api/files") && uploads.push(request.url()));
  const dataTransfer = await page.evaluateHandle((size) => {
    const megabytes = Array(Math.ceil((size + 1) / 2 ** 20)).fill(new Blob([new Uint8Array(2 ** 20)]));
    const transfer = new DataTransfer();
    transfer.items.add(new File(megabytes, "huge.csv"));
    return transfer;
  }, maxUploadBytes);
  await page.getByText("Drop a file here").dispatchEvent("drop", { dataTransfer });
  await expect(alert(page)).toContainText(/huge\.csv is .* over the limit/);
  expect(uploads).toEqual([]);
});

test("shows markup in a file, its name and a comment as text", async ({ page }) => {
  const markup = '<img id="planted" src="/planted.png"> [win](/planted) ';
  const live = page.locator('#planted, [src*="planted"], [href*="/planted"]');
  await chooseFile(page, '<b id="planted">.csv', feedbackCsv(markup));
  await expect(page.getByRole("table")).toContainText(markup);
  await expect(live).toHaveCount(0);
  await runToSuccess(page);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText('<b id="planted">.csv');
  await page.getByLabel("Comment", { exact: true }).fill(markup);
  await button(page, "Approve").click();
  await expect(region(page, "Review").getByRole("listitem")).toContainText(markup.trim());
  await quotes(page).first().click();
  await expect(page.getByRole("dialog")).toContainText(markup);
  await expect(live).toHaveCount(0);
  await button(page, "Close").click();
  await openDocument(page, "report.md");
  await expect(page.getByRole("article")).toContainText('<b id="planted">.csv');
  await expect(live).toHaveCount(0);
});

test("says when a run or a page does not exist", async ({ blankPage: page }) => {
  await page.goto("/runs/none");
  await expect(page.getByRole("heading", { name: "There is no such run" })).toBeVisible();
  await page.goto("/nowhere");
  await expect(page.getByRole("heading", { name: "There is no page here" })).toBeVisible();
});
