import { build } from "esbuild";
import { chromium } from "playwright-core";
import { CHROMIUM_FLAGS, findChromium } from "../scripts/chromium.js";

/** Bundles a module with the packages beside it, and runs it in Chromium. Gives its `result`, and any complaints. */
export async function runInBrowser(file) {
  const { outputFiles } = await build({ entryPoints: [file], bundle: true, format: "esm", write: false });
  const browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });
  try {
    const page = await browser.newPage();
    const messages = [];
    page.on("pageerror", (error) => messages.push(error.message));
    page.on(
      "console",
      (message) => message.text().startsWith("BJS") && message.type() !== "log" && messages.push(message.text()),
    );
    await page.addScriptTag({ type: "module", content: outputFiles[0].text });
    const result = await page.waitForFunction("globalThis.result", undefined, { timeout: 120_000 });
    return { ...(await result.jsonValue()), messages };
  } finally {
    await browser.close();
  }
}
