import { apiOf } from "@/e2e/testing/api";
import { carefulModel } from "@/plugins/feedbacklens/model/testing/careful-model";
import { csvOf, reviews } from "@/plugins/feedbacklens/model/testing/model-run";
import { expectAccessible } from "./testing/axe";
import { browserTest, button, expect, region } from "./testing/pages";

const test = browserTest({ withModel: true, envOf: (model) => ({ ...model.env, RUNLENS_EMBEDDER: "off" }) });

test("leads from a line of the report to the call that wrote it, back to the item, and to a row's reason", async ({
  page,
  server,
  model,
}) => {
  model.script.push(...Array.from({ length: 10 }, () => (request) => carefulModel(request)));
  const api = apiOf(server);
  const file = (await api.upload(csvOf(reviews(40)), "reviews.csv")).body.id;
  const id = await api.start({ plugin: "feedbacklens", input: { file, textColumns: ["review"] } });
  expect((await api.ended(id)).status).toBe("succeeded");
  const { title } = (await api.get(`/api/runs/${id}/documents/product_backlog.json`)).items[1];

  await page.goto(`/runs/${id}?tab=documents`);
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
