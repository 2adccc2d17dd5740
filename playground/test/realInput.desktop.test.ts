// Headless Chromium has no system clipboard and no file chooser, and a scripted Escape never reaches its pointer lock.
// So this runs a Chromium with a window under Xvfb, where xdotool is the mouse and keyboard.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { inflateSync } from "node:zlib";
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { Desktop } from "../../test-support/browser/desktop.js";
import { TestBrowser } from "../../test-support/browser/testBrowser.js";
import { EDITOR, textOf } from "./editor/editing.js";
import { play } from "./play.js";

const desktop = new Desktop();
const browser = new TestBrowser(["--window-position=0,0", "--window-size=1100,760"], desktop.env);
const folder = mkdtempSync(join(tmpdir(), "chosen-"));
let page, problems;

beforeAll(async () => {
  await desktop.start();
  ({ page, problems } = await browser.openPlayground({ ...EDITOR, viewport: null }));
  await desktop.focusWindow("Gameplay cameras playground");
}, 300_000);

afterAll(async () => {
  await browser.close();
  desktop.stop();
  rmSync(folder, { recursive: true });
});

async function click(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  const [left, top] = await page.evaluate(() => {
    const border = (outerWidth - innerWidth) / 2;
    return [screenX + border, screenY + outerHeight - innerHeight - border];
  });
  await desktop.xdotool("mousemove", Math.round(left + x + width / 2), Math.round(top + y + height / 2));
  await locator.and(page.locator(":hover")).waitFor();
  await desktop.xdotool("click", 1);
}
const button = (name) => page.getByRole("button", { name, exact: true });

test("Share puts a link with the asset on the system's clipboard", async () => {
  await click(button("Share"));
  await page.getByText("Copied to the clipboard.").waitFor();
  const link = new URL(await desktop.readClipboard());
  expect(link.search).toBe("?level=example");
  expect(String(inflateSync(Buffer.from(link.hash.replace("#asset=1.", ""), "base64url")))).toBe(await textOf(page));
  await desktop.xdotool("key", "Escape");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  expect(problems).toEqual([]);
});

test("Escape frees a locked pointer, which then no longer turns the view", async () => {
  const nudge = async () => {
    await page.evaluate(() => {
      window.hasMoved = false;
      addEventListener("pointermove", ({ movementX }) => (window.hasMoved ||= movementX > 0));
    });
    while (!(await page.evaluate(() => window.hasMoved))) await desktop.xdotool("mousemove_relative", 10, 0);
    return (await play(page, 0.1)).yaw;
  };
  await click(button("Pointer lock"));
  await click(page.getByLabel("Game view"));
  await page.waitForFunction(() => document.pointerLockElement === window.game.canvas);
  const start = (await play(page, 0.1)).yaw;
  expect(await nudge()).toBeGreaterThan(start);

  await desktop.xdotool("key", "Escape");
  await page.waitForFunction(() => document.pointerLockElement === null);
  const freed = (await play(page, 0.1)).yaw;
  expect(await nudge()).toBeCloseTo(freed, 6);
  expect(problems).toEqual([]);
});

test("Open reads the file that is picked in the system's chooser", async () => {
  const text = (await textOf(page)).replace('"length": 4', '"length": 2.5 /* près */');
  writeFileSync(join(folder, "mine.json"), text);
  await click(button("Open"));
  await desktop.focusWindow("^Open File");
  await desktop.xdotool("type", "--delay", 30, join(folder, "mine.json"));
  // Chromium makes Cancel the default button.
  await desktop.xdotool("sleep", 0.5, "key", "alt+o");
  await page.getByText('Opened "mine.json"').waitFor();
  expect(await textOf(page)).toBe(text);
  expect(problems).toEqual([]);
});
