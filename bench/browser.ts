import { type Browser, chromium } from "@playwright/test";
import { ensureChromium } from "@/e2e/testing/chromium";

/** Without a GPU, and unable to reach another machine. */
export async function launchBrowser(): Promise<Browser> {
  return chromium.launch({
    executablePath: await ensureChromium(),
    args: ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"],
  });
}
