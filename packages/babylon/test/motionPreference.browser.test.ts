import { expect, test } from "@jest/globals";
import { useBrowser } from "../../../test-support/browser/index.js";

const browser = useBrowser();

test("motionScale follows prefers-reduced-motion, live, until the game sets it", async () => {
  const fixture = new URL("fading/fading.fixture.ts", import.meta.url);
  const { page, problems } = await browser.openFixture(fixture, { reducedMotion: "reduce" });
  expect(await page.evaluate(() => (window.cameras = window.fixture.follow()).motionScale)).toBe(0);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.waitForFunction(() => window.cameras.motionScale === 1);
  const chosen = await page.evaluate(() =>
    [0.4, "auto"].map((value) => Object.assign(window.cameras, { motionScale: value }).motionScale),
  );
  expect(chosen).toEqual([0.4, 1]);
  expect(problems).toEqual([]);
});
