import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { canInstallWithApt, findOnPath, installWithApt } from "./programs";

// The headless shell takes the least CPU.
const NAMES = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
];
const USUAL_PLACES = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "/opt/google/chrome/chrome",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
  "C:\\Program Files (x86)\\Google\\Chrome\\Application\\chrome.exe",
];

/** The path of a Chromium, which is installed first if the machine has none. */
export async function ensureChromium(): Promise<string> {
  const configured = process.env.CHROMIUM_PATH;
  if (configured && !existsSync(configured)) throw new Error(`CHROMIUM_PATH names no file: ${configured}`);
  const existing = configured || (await findChromium());
  if (existing) return existing;

  installChromium();
  const installed = await findChromium();
  if (!installed) throw new Error("It was installed, but its program cannot be found.");
  return installed;
}

async function findChromium(): Promise<string | undefined> {
  const onPath = findOnPath(...NAMES);
  const system = [...onPath, ...USUAL_PLACES].find(existsSync);
  if (system) return system;
  const { chromium } = await import("@playwright/test");
  return [chromium.executablePath()].find(existsSync);
}

function installChromium(): void {
  if (canInstallWithApt()) {
    installWithApt("chromium-headless-shell");
    return;
  }
  const playwright = createRequire(import.meta.url).resolve("@playwright/test/cli");
  execFileSync(process.execPath, [playwright, "install", "--no-shell", "chromium"], { stdio: "inherit" });
}
