import { expect, test } from "@jest/globals";
import { readPixels, useBrowser } from "../browser/index.js";
import { serve } from "../browser/staticServer.js";

const browser = useBrowser();

test("a fixture runs with WebGL and Havok, and its pixels can be read", async () => {
  const { page, problems } = await browser.openFixture(new URL("redScene.fixture.ts", import.meta.url));

  expect(await page.evaluate(() => window.fixture.scene.isPhysicsEnabled())).toBe(true);
  expect(await readPixels(page, [[240, 135]])).toEqual([[255, 0, 0]]);
  expect(problems).toEqual([]);
});

test("console faults, uncaught errors and requests to another server are reported", async () => {
  const other = await serve(new Map([["index.html", "reached"]]));
  try {
    const html = `<script>console.warn("careful"); console.error("wrong"); throw new Error("broken");</script>`;
    const { page, problems } = await browser.openSite(new Map([["index.html", html]]));
    const outcome = await page.evaluate(
      (url) =>
        fetch(url, { mode: "no-cors" }).then(
          () => "reached",
          () => "failed",
        ),
      other.url,
    );

    expect(outcome).toBe("failed");
    expect(problems).toEqual(
      expect.arrayContaining(["warning: careful", "error: wrong", "uncaught: broken", `blocked: ${other.url}`]),
    );
  } finally {
    await other.close();
  }
});
