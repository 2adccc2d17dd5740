import { expect, test } from "@jest/globals";
import { useBrowser } from "../../../test-support/browser/index.js";
import { play } from "../play.js";

const browser = useBrowser();

test("the switches show the debugger and the free view, while the game plays on", async () => {
  const { page, problems } = await browser.openPlayground({ viewport: { width: 1000, height: 600 } });
  const switches = page.locator("#debugging button");
  const pressed = () => switches.evaluateAll((buttons) => buttons.map((button) => button.ariaPressed));
  expect(await pressed()).toEqual(["false", "false"]);

  await switches.getByText("Free view").click();
  expect(await pressed()).toEqual(["true", "true"]);
  const before = await play(page, 0.2);
  const after = await play(page, 1, ["KeyW"]);
  expect(after.feet.z).toBeGreaterThan(before.feet.z + 1);
  expect(after.camera.z).toBeGreaterThan(before.camera.z + 1);

  await page.evaluate(() => window.workspace.start(window.game.level));
  expect(await page.locator("camera-debugger .free").count()).toBe(1);

  await page.locator("camera-debugger").getByRole("button", { name: "Free view" }).click();
  await play(page, 0.1);
  expect(await pressed()).toEqual(["true", "false"]);

  await switches.getByText("Debugger").click();
  expect(await page.locator("camera-debugger").count()).toBe(0);
  expect(problems).toEqual([]);
});
