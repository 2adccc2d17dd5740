import { expect, test } from "@jest/globals";
import { useBrowser } from "../../../test-support/browser/index.js";

const browser = useBrowser();

test("a skinned mesh that judders by pixels stands still in the picture once its root is smoothed", async () => {
  const { page, problems } = await browser.openFixture(new URL("smoothing.fixture.ts", import.meta.url));
  const plain = await page.evaluate(() => window.fixture.edges());
  await page.evaluate(() => window.fixture.smooth());
  const smoothed = await page.evaluate(() => window.fixture.edges());
  expect(Math.max(...plain) - Math.min(...plain)).toBeGreaterThanOrEqual(3);
  expect(smoothed[0]).toBeGreaterThan(0);
  expect(new Set(smoothed).size).toBe(1);
  expect(problems).toEqual([]);
});
