import { expect, it } from "vitest";
import { addressAfterSignIn } from "./addresses";

it.each([
  ["/runs/1?tab=timeline", "/runs/1?tab=timeline"],
  ["https://example.com/runs", "/"],
  ["//example.com", "/"],
  ["/\\example.com", "/"],
  ["/.//example.com", "/example.com"],
  ["javascript:void 0", "/"],
  [["/a", "/b"], "/"],
])("after signing in with next=%s, goes to %s", (next, address) => {
  expect(addressAfterSignIn(next)).toBe(address);
});
