import { afterAll, expect, it } from "vitest";
import { openListWorkbench, rename } from "../testing/list-workbench";

const workbench = await openListWorkbench();
afterAll(workbench.close);
const { signal } = new AbortController();
const compare = (actor, a: string, b: string) => workbench.runComparisons.between(actor, { a, b }, signal);

it("gives a line diff of the latest documents, for a plugin that has no contrast of its own", async () => {
  const [ana] = await workbench.team();
  const [a, b] = [await workbench.draft(ana), await workbench.draft(ana, { useModel: false })];
  await workbench.revisions.save(ana, b, rename(1, "b", "Bee"));
  const { given, parting, conclusions, documents } = await compare(ana, a, b);
  expect({ given, parting, conclusions }).toEqual({
    given: [{ name: "Input: useModel", a: "true", b: "false" }],
    parting: null,
    conclusions: [],
  });
  expect(documents.map(({ hunks }) => hunks[0].lines.filter((line) => !line.startsWith(" ")))).toEqual([
    ['-{"a":"A","b":"B"}', '+{"a":"A","b":"Bee"}'],
    ["-- b: B", "+- b: Bee"],
  ]);
});

it("refuses a run of another project, on either side, and a run with itself", async () => {
  const [[here], [elsewhere]] = [await workbench.team(), await workbench.team()];
  const [own, foreign] = [await workbench.draft(here), await workbench.draft(elsewhere)];
  await expect(compare(here, own, foreign)).rejects.toMatchObject({ code: "not_found" });
  await expect(compare(here, foreign, own)).rejects.toMatchObject({ code: "not_found" });
  await expect(compare(here, own, own)).rejects.toMatchObject({ code: "invalid_request" });
});
