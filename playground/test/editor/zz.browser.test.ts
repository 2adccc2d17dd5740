import { test } from "@jest/globals";
import { useBrowser } from "../../../test-support/browser/index.js";
const browser = useBrowser();
test("shots", async () => {
  const { page, problems } = await browser.openPlayground({ path: "?manual&level=shooter", viewport: { width: 920, height: 560 } });
  await page.screenshot({ path: "/tmp/cmds-p920.png" });
  await page.setViewportSize({ width: 1440, height: 900 });
  await page.locator('#graph [data-path="parameters.aiming"]').click();
  await page.keyboard.press("F2"); await page.keyboard.type("ads"); await page.keyboard.press("Enter");
  await page.evaluate(() => game.step(0.1));
  await page.keyboard.press("n");
  await page.screenshot({ path: "/tmp/cmds-p1440.png" });
  console.log(problems);
});
