import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { inPackage } from "../package-root";
import { STATUS } from "./refusal";

it("has every code in the manual, under its status", () => {
  const rows = readFileSync(inPackage("docs", "api.md"), "utf8").matchAll(/^\| (4\d\d|50[23]) +\|(.*?)\|/gm);
  const listed = [...rows].flatMap(([, status, codes]) => codes.match(/\w+/g).map((code) => [code, +status]));
  expect(Object.fromEntries(listed)).toEqual(STATUS);
});
