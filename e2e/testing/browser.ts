import { type Browser, chromium } from "@playwright/test";

// The global set-up fills this in, unless it could not get a browser.
const executablePath = process.env.CHROMIUM_PATH;

/** For `describe.skipIf(!hasBrowser)`. Always true in CI. */
export const hasBrowser = Boolean(executablePath);

/** A headless Chromium that contacts nothing but the pages that it is sent to. */
export async function launchBrowser(): Promise<Browser> {
  if (!executablePath) throw new Error("No browser is set up. Guard this test with `hasBrowser`.");
  return chromium.launch({
    executablePath,
    args: [
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-gpu",
      "--disable-sync",
      "--disable-quic",
      "--no-first-run",
      // Chromium looks up its makers' hosts despite the flags above.
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
    ],
  });
}
