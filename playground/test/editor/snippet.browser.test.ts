import { expect, test } from "@jest/globals";
import { readPixels, useBrowser } from "../../../test-support/browser/index.js";
import { officialPlaygroundSite } from "../../../test-support/browser/officialPlayground.js";

const browser = useBrowser();

const RIG = "<img src=x onerror=window.hacked=1>";
const DESCRIPTION = "` ${window.hacked=1} \u2028 </script><script>window.hacked=1</script> \uff40 \\";
const ASSET = `{
  // A comment that must survive.
  "description": ${JSON.stringify(DESCRIPTION)},
  "parameters": { "hurt": false },
  "rigs": {
    "${RIG}": {
      "nodes": [
        { "type": "Offset", "offset": [0, 1.2, 0] },
        { "type": "BoomArm", "length": 4, "pitch": 0 },
        { "type": "Occlusion" },
        { "type": "PostProcess", "vignette": "hurt ? 1 : 0", "vignetteColor": [1, 0, 0], "blur": "hurt ? 0.5 : 0" }
      ]
    }
  }
}`;

const openEditor = (options = {}) => browser.openPlayground({ viewport: { width: 1000, height: 600 }, ...options });
const edit = (page, text) => page.evaluate((text) => window.workspace.document.replace(text), text);
const clickCopy = (page) => page.getByRole("button", { name: "Copy for Babylon.js Playground" }).click();

async function run(snippet, form?) {
  const opened = await browser.openSite(officialPlaygroundSite(snippet, form));
  await opened.page.waitForFunction(() => "scene" in window);
  return opened;
}

/** Draws some frames, letting shaders load between them, and says where the camera is. */
const play = (page, frames) =>
  page.evaluate(async (frames) => {
    for (let frame = 0; frame < frames; frame++) {
      scene.render();
      await new Promise((resolve) => setTimeout(resolve));
    }
    return scene.activeCamera.position.asArray();
  }, frames);

async function drag(page, from, to) {
  await page.mouse.move(from, 135);
  await page.mouse.down();
  await page.mouse.move(to, 135, { steps: 3 });
  await page.mouse.up();
}

test("the copied snippet plays in a page set up as the official Playground is", async () => {
  const editor = await openEditor({ permissions: ["clipboard-read", "clipboard-write"] });
  await edit(editor.page, ASSET);
  await clickCopy(editor.page);
  await editor.page.getByText("Snippet copied.").waitFor();
  const snippet = await editor.page.evaluate(() => navigator.clipboard.readText());
  expect(editor.problems).toEqual([]);
  await browser.closePages();
  expect(snippet.split("\n").slice(0, 6)).toContain("  // A comment that must survive.");

  const { page, problems } = await run(`${snippet}\nwindow.assetText = asset;`);
  expect(await page.evaluate(() => window.assetText)).toBe(ASSET);
  expect((await play(page, 2))[2]).toBeCloseTo(-4, 2);

  // 450 px at 0.2° turn the view a quarter, which puts the hedge on the arm.
  await drag(page, 15, 465);
  const [x, , z] = await play(page, 20);
  expect(x).toBeCloseTo(-4, 2);
  expect(z).toBeCloseTo(0, 2);
  const square = Array.from({ length: 256 }, (_, index) => [232 + (index % 16), 145 + (index >> 4)]);
  const heroShare = (await readPixels(page, square)).filter(([red, green]) => red > green).length / square.length;
  expect(Math.abs(heroShare - (1 - 0.3))).toBeLessThan(0.05);

  // Half a turn back puts the wall behind. Its face is at x = 6, and the camera's sphere has a radius of 0.25.
  await drag(page, 465, 15);
  await drag(page, 465, 15);
  await page.keyboard.down("s");
  await play(page, 20);
  await page.keyboard.up("s");
  expect(Math.abs((await play(page, 1))[0] - 5.75)).toBeLessThan(0.02);

  const isCornerRed = async () => (await readPixels(page, [[1, 1]])).every(([r, g, b]) => r > 240 && g + b < 30);
  expect(await isCornerRed()).toBe(false);
  await page.keyboard.down("Shift");
  await play(page, 3);
  expect(await isCornerRed()).toBe(true);

  expect(await page.evaluate(() => "hacked" in window)).toBe(false);
  expect(problems).toEqual([]);
});

test("without the clipboard a dialog offers the last good asset's snippet, which less `export` is a classic script", async () => {
  const editor = await openEditor({ permissions: [] });
  await edit(editor.page, ASSET);
  await edit(editor.page, "{ broken");
  await editor.page.evaluate(() => {
    navigator.clipboard.write = () => Promise.reject(new DOMException("Denied", "NotAllowedError"));
  });
  await clickCopy(editor.page);
  const dialog = editor.page.getByRole("dialog", { name: "Playground snippet" });
  expect(await dialog.locator("p").textContent()).toMatch(/refused the clipboard.*last good version/);
  const snippet = await editor.page.evaluate(() => {
    const { value, selectionStart, selectionEnd } = document.activeElement;
    return value.slice(selectionStart, selectionEnd);
  });
  await dialog.getByRole("button", { name: "Close" }).click();
  await dialog.waitFor({ state: "detached" });
  expect(await editor.page.evaluate(() => "hacked" in window)).toBe(false);
  expect(editor.problems).toEqual([]);
  await browser.closePages();

  const { page, problems } = await run(snippet.replace("export const createScene", "const createScene"), "classic");
  expect((await play(page, 2))[2]).toBeCloseTo(-4, 2);
  expect(await page.evaluate("asset")).toBe(ASSET);
  expect(await page.evaluate(() => "hacked" in window)).toBe(false);
  expect(problems).toEqual([]);
});
