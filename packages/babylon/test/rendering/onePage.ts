import { afterAll, expect } from "@jest/globals";
import { TestBrowser, WEBGPU_FLAGS } from "../../../../test-support/browser/testBrowser.js";

/** Runs functions in one page for a whole group of tests, and checks that the console stays clean. */
export function useOnePage(fixture, engine = "WebGL") {
  const browser = new TestBrowser(engine === "WebGPU" ? WEBGPU_FLAGS : []);
  afterAll(() => browser.close());
  let opened;
  return async (play, argument?) => {
    opened ??= browser.openFixture(fixture, { viewport: { width: 128, height: 64 }, path: `?${engine}` });
    const { page, problems } = await opened;
    try {
      return await page.evaluate(play, argument);
    } finally {
      expect(problems.splice(0)).toEqual([]);
    }
  };
}
