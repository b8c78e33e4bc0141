import fc from "fast-check";
import { expect, it } from "vitest";
import { dateOf } from "../days";
import { numberKeys } from "../hash";
import { fingerprintOf } from "./customers";
import { parseDay } from "./dates";
import { decimalMarkOf, parseAmount, parseScore } from "./values";

it.each([
  "2021-01-23T23:59:00-08:00",
  "23/Jan/21 10:38 AM",
  "Jan 23, 2021",
  "Sat Jan 23 11:35:52 +0000 2021",
  " 23 janvier 2021",
  "23 de enero de 2021",
  "23. 1. 2021",
  "2021年1月23日",
  "2021. 1. 23.",
  "1611398280000",
  "44219",
])("reads %s as a date", (cell) => expect(dateOf(parseDay(cell, true))).toBe("2021-01-23"));

it.each(["2021-02-30", "31/04/2021", "May", "1.2.3", "12"])("takes %s for no date", (cell) => {
  expect(parseDay(cell, true)).toBeNaN();
});

it("reads ratings as they are written", () => {
  const cells = ["4", "3,5", "4/5", "4 stars", "★★★☆☆", "５", "n/a"];
  expect(cells.map(parseScore)).toEqual([4, 3.5, 4, 4, 3, 5, Number.NaN]);
});

it("reads a rating in scientific notation", () => {
  expect(["4E+00", "3,50E+00", " 1e1", "5e-1", "4e"].map(parseScore)).toEqual([4, 3.5, 10, 0.5, Number.NaN]);
});

it("reads a column of money in any locale", () => {
  const locale = fc.constantFrom("en-US", "en-IN", "de-DE", "de-CH", "fr-FR", "pt-BR", "zh-CN");
  const cents = fc.array(fc.nat(10 ** 10), { minLength: 1 });
  fc.assert(
    fc.property(locale, cents, fc.constantFrom(0, 2), (locale, cents, digits) => {
      const amounts = cents.map((amount) => amount / 10 ** digits);
      const { format } = new Intl.NumberFormat(locale, {
        style: "currency",
        currency: "EUR",
        maximumFractionDigits: digits,
      });
      const cells = amounts.map(format);
      expect(cells.map((cell) => parseAmount(cell, decimalMarkOf(cells)))).toEqual(amounts);
    }),
  );
});

it("reads 33.333 by the rest of its column, and no error or debt as an amount", () => {
  expect(parseAmount("33.333", decimalMarkOf(["33.333", "12.5"]))).toBe(33.333);
  expect(parseAmount("33.333", decimalMarkOf(["33.333", "12,5"]))).toBe(33_333);
  expect(parseAmount("1.2k", null)).toBe(1200);
  for (const cell of ["#DIV/0!", "-5", "$-5", "(5)", "5-10"]) expect(parseAmount(cell, null)).toBeNaN();
});

it("numbers customers as they first appear", () => {
  fc.assert(
    fc.property(
      fc.array(
        fc.nat(30).map((id) => `rider ${id}`),
        { maxLength: 80 },
      ),
      (names) => {
        const distinct = [...new Set(names)];
        expect([...numberKeys(Float64Array.from(names, fingerprintOf))]).toEqual(
          names.map((name) => distinct.indexOf(name) + 1),
        );
      },
    ),
  );
  const names = ["A Google user", "K***t", "Kit@example.com", "kit@example.com"];
  expect([...numberKeys(Float64Array.from(names, fingerprintOf))]).toEqual([0, 0, 1, 1]);
});
