import { afterAll, afterEach, describe, expect } from "@jest/globals";
import { type PageOptions, reloadFixture, TestBrowser, type TestPage, WEBGPU_FLAGS } from "./testBrowser.js";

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
export function useBrowser(moreFlags?: string[]): TestBrowser {
  const browser = new TestBrowser(moreFlags);
  afterEach(() => browser.closePages());
  afterAll(() => browser.close());
  return browser;
}

type InPage = (play: (argument: unknown) => unknown, argument?: unknown) => Promise<unknown>;

/**
 * Declares tests once for WebGL and once for WebGPU, for a fixture that is built on `createDrawing`. `inPage` runs a
 * function in a freshly loaded page, and checks that the console stays clean.
 */
export function onEachEngine(
  fixture: URL,
  options: PageOptions,
  declare: (inPage: InPage, engine: string) => void,
): void {
  describe.each(["WebGL", "WebGPU"])("on %s", (engine) => {
    const browser = new TestBrowser(engine === "WebGPU" ? WEBGPU_FLAGS : []);
    afterAll(() => browser.close());
    let spare: TestPage | undefined;
    declare(async (play, argument) => {
      const used = spare;
      // A tab that fails or hangs is not used again.
      spare = undefined;
      if (!used) await browser.closePages();
      const opened = await (used
        ? reloadFixture(used)
        : browser.openFixture(fixture, { ...options, path: `?${engine}` }));
      try {
        const result = await opened.page.evaluate(play, argument);
        spare = opened;
        return result;
      } finally {
        expect(opened.problems.splice(0)).toEqual([]);
      }
    }, engine);
  });
}
