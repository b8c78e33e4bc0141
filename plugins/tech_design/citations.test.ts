import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { checkDocuments } from "@/server/runtime/testing/run-plugin";
import { techDesign } from ".";
import { examine, nameOf } from "./citations";

const listing = {
  repository: "shop",
  commit: "1a2b3c4".padEnd(40, "0"),
  files: [
    ["src/cart.js", 40],
    ["src/价格.js", 5],
    ["src/__init__.py", 3],
    ["app/(shop)/[id]/page.js", 9],
    ["docs/user guide.md", 12],
    ["src/api/index.js", 7],
    ["src/web/index.js", 8],
    ["Makefile", 6],
    ["package.json", 10],
    ["logo.png", 0],
  ],
};
const faultsIn = (text) => examine(`\`Makefile:1\`\n\n${text}`, listing).faults.map(({ subject }) => subject);

describe("a design's citations", () => {
  it.each([
    ["`src/cart.js:12`", "src/cart.js:12"],
    ["`./src/cart.js:12-40`", "src/cart.js:12-40"],
    ["`src/cart.js:12–14`", "src/cart.js:12-14"],
    ["`src/cart.js:12:5`", "src/cart.js:12"],
    ["`src/cart.js:3, 7-8`", "src/cart.js:3 src/cart.js:7-8"],
    ["See src/cart.js:12.", "src/cart.js:12"],
    ["(**src/cart.js:12**)", "src/cart.js:12"],
    ["[the total](src/cart.js#L3-L9)", "src/cart.js:3-9"],
    ["[价格](src/价格.js#L2)", "src/价格.js:2"],
    ["`src/cart.js` (lines 3-9)", "src/cart.js:3-9"],
    ["In src/cart.js at line 4", "src/cart.js:4"],
    ["`cart.js:3` and `../api/index.js:7`", "src/cart.js:3 src/api/index.js:7"],
    ["[index.js:8](src/web/index.js:8)", "src/web/index.js:8"],
    ["`src/__init__.py:2`", "src/__init__.py:2"],
    ["`app/(shop)/[id]/page.js:9`", "app/(shop)/[id]/page.js:9"],
    ["`docs/user guide.md:2`", "docs/user guide.md:2"],
    ["| a | b |\n|---|---|\n| `Makefile:6` | x |", "Makefile:6"],
  ])("are found in %s", (text, expected) => {
    const { citations, faults } = examine(text, listing);
    expect([citations.map(nameOf).join(" "), faults]).toEqual([expected, []]);
  });

  it.each([
    ["`src/cart.js:41`", "src/cart.js:41"],
    ["`src/cart.js:0`", "src/cart.js:0"],
    ["`src/cart.js:9-3`", "src/cart.js:9-3"],
    ["`src/cart.js` line 400", "src/cart.js:400"],
    ["`logo.png:1`", "logo.png:1"],
    ["`src/basket.js`", "src/basket.js"],
    ["It is in src/basket.js, too", "src/basket.js"],
    ["`lib/basket.js`", "lib/basket.js"],
    ["`lib/basket.rb:3`", "lib/basket.rb:3"],
    ["`cart.js:41`", "src/cart.js:41"],
    ["`index.js:3`", "index.js:3"],
    ["`src/api/index.js`, `src/web/index.js`, `index.js:3`", "index.js:3"],
    ["`src/basket.js::total`", "src/basket.js"],
    ["## New files\n### One\n## Risks\n`src/tax.js`", "src/tax.js"],
    ["`src/checkout/`", "src/checkout/"],
    ["`app/(shop)/[slug]/page.js:2`", "app/(shop)/[slug]/page.js:2"],
    ["[cart](/srv/clone/src/cart.js:3)", "/srv/clone/src/cart.js:3"],
    ["## New files\n`src/tax.js`\n\n## Risks\n`src/tax.js:3`", "src/tax.js:3"],
  ])("are refused in %s", (text, subject) => {
    expect(faultsIn(text)).toEqual([subject]);
  });

  it.each([
    "`cart.total`, `response.json`, `application/json`, `/api/cart.json`, `@shop/cart`, `src/*.js` and `src/`",
    "React/Next.js and/or `localhost:3000`, `example.com:8080` at 10:30, https://example.com/a.js:1",
    "```js\nimport './src/tax.js' // src/tax.js:9\n```",
    "Add `src/tax/rates.js` in `src/tax/`.\n\n## New files\n- `src/tax/rates.js`",
    "## 3. **New Files**:\n### `src/tax/rates.js`\n## Risks\nIt imports `../tax/rates.js`.",
    "`src/cart.js#total`, `src/cart.js:total()` and `src/__init__.py::Cart::test_total`",
  ])("are not seen in %s", (text) => {
    expect(faultsIn(text)).toEqual([]);
  });

  it("pass exactly when the lines exist", () => {
    const line = fc.integer({ min: 0, max: 60 });
    fc.assert(
      fc.property(fc.constantFrom(...listing.files), line, line, ([path, count], from, to) => {
        expect(faultsIn(`\`${path}:${from}-${to}\``).length).toBe(
          from >= 1 && from <= to && to <= count ? 0 : 1,
        );
      }),
    );
  });

  it("are checked with no repository at hand, and a design must have some", async () => {
    const check = (body) =>
      checkDocuments(
        techDesign,
        { name: "shop.json", bytes: Buffer.from(JSON.stringify(listing)) },
        {
          "design.md": `# Fix\n## 1. Approach\n${body}\n## CHANGES\n## Risks:`,
          "cited_code.md": "# Cited code",
        },
      );
    expect(await check("`src/cart.js:1`")).toEqual([]);
    expect(await check("`index.js:1`")).toEqual([
      {
        document: "design.md",
        subject: "index.js:1",
        message:
          "There is no file index.js at commit 1a2b3c4. Give the path from the repository's root, such as src/api/index.js.",
      },
    ]);
    expect(await check("Trust me.")).toMatchObject([{ message: expect.stringContaining("cites no code") }]);
  });

  it.each([
    ["Here it is:\n\n# Fix\n```js\na\n```\nEnd", "# Fix\n```js\na\n```\nEnd"],
    ["```markdown\n# Fix\nEnd\n```\nAnything else?", "# Fix\nEnd"],
    ["Done.\n## Approach\n```sh\n# Run it\n```\nEnd", "## Approach\n```sh\n# Run it\n```\nEnd"],
    ["I ran:\n```\nls\n```\n# Fix\n```\na\n```\nEnd", "# Fix\n```\na\n```\nEnd"],
    ["No heading", "No heading"],
  ])("come from the design in an agent's message %j", (message, markdown) => {
    expect(techDesign.coding.handIn(message)).toEqual([{ tool: "write_design", arguments: { markdown } }]);
  });
});
