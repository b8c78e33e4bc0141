import { describe, expect, it } from "vitest";
import { rowsOf } from "../testing/rows";
import { proseFault } from "./prose";

const TEXTS = [
  "Map crashes on iOS 17 every time",
  "The 2FA code never comes and it won’t  unlock",
  "I waited 40 minutes, twice",
  "连不上5G网络，一直提示设备离线",
];

describe.each([
  ["texts", async () => TEXTS],
  ["a file's rows", () => rowsOf(`review\n${TEXTS.map((text) => `"${text}"`).join("\n")}`)],
])("against %s", (_, feedback) => {
  it.each([
    "The map crashes on iOS 17",
    "The 2FA code never arrives",
    'Riders say it "won\'t unlock".',
    "5G网络下提示“设备离线”",
    "A rider's bike stays locked, and the riders' money is gone",
  ])("allows: %s", async (prose) => {
    expect(proseFault(await feedback())("title", prose)).toBeUndefined();
  });

  it.each([
    ["states a figure", "40 riders are locked out"],
    ["states a figure", "Crashes on iOS 1"],
    ["states a figure", "Crashes on iOS 17 for 3x as many"],
    ["states a figure", "Half of the riders cannot unlock."],
    ["states a figure", "Twelve users cannot unlock."],
    ["states a figure", "三成用户无法开锁"],
    ["states a figure", "有５个人无法开锁"],
    ["which no row says", "One rider wrote “I will sue you”."],
    ["which no row says", "They call it 'a rider's nightmare'."],
    ["email address", "Write to kit@example.com"],
  ])("says %s: %s", async (fault, prose) => {
    expect(proseFault(await feedback())("title", prose)).toContain(fault);
  });
});
