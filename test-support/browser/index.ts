import { afterAll, afterEach } from "@jest/globals";
import { TestBrowser } from "./testBrowser.js";

export { readPixels } from "./pixels.js";

/**
 * A browser for one test file, which must be named `*.browser.test.ts`. Pages are closed after each test.
 *
 *     const browser = useBrowser();
 *     test("...", async () => {
 *       const { page, problems } = await browser.openFixture(new URL("wall.fixture.ts", import.meta.url));
 *       await page.evaluate(() => window.fixture.step());
 *       expect(problems).toEqual([]);
 *     });
 */
export function useBrowser(): TestBrowser {
  const browser = new TestBrowser();
  afterEach(() => browser.closePages());
  afterAll(() => browser.close());
  return browser;
}
