// Firefox has no WebGL without a display, so it gets a window under Xvfb. Puppeteer drives it by WebDriver BiDi.
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { launch } from "puppeteer-core";
import { findFirefox } from "../../scripts/programs.js";
import { Desktop } from "../../test-support/browser/desktop.js";
import { playgroundSite } from "../../test-support/browser/playgroundSite.js";
import { serve } from "../../test-support/browser/staticServer.js";
import { play } from "./play.js";

const desktop = new Desktop();
let server, firefox;

beforeAll(async () => {
  await desktop.start();
  server = await serve(await playgroundSite());
  firefox = await launch({
    browser: "firefox",
    executablePath: findFirefox(),
    headless: false,
    env: desktop.env,
    timeout: 120_000,
    defaultViewport: { width: 1000, height: 600 },
    // Software WebGL, and no network.
    extraPrefsFirefox: { "webgl.force-enabled": true, "network.dns.disabled": true },
  });
}, 300_000);

afterAll(async () => {
  await firefox?.close();
  await server?.close();
  desktop.stop();
});

test("in Firefox the playground draws, the hero walks, a wall holds the camera, and an edit takes effect", async () => {
  const [page] = await firefox.pages();
  page.setDefaultTimeout(120_000);
  const problems = [];
  page.on("pageerror", (error) => problems.push(String(error)));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  await page.goto(`${server.url}?manual&level=example`);
  await page.waitForFunction(() => "game" in window);

  // 4 m/s, less the 0.09 s that it takes to gather speed.
  expect((await play(page, 1, ["w"])).feet.z).toBeCloseTo(-11 + 4 * 0.91, 1);
  const [sky, hero] = await page.evaluate(() => {
    const { canvas } = window.game;
    window.game.step(0);
    const pen = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    pen.drawImage(canvas, 0, 0);
    return [0.01, 0.6].map((down) => [...pen.getImageData(canvas.width / 2, canvas.height * down, 1, 1).data]);
  });
  expect(sky[2]).toBeGreaterThan(sky[0] + 20);
  expect(hero[0]).toBeGreaterThan(hero[2] + 20);

  await page.focus(".cm-content");
  await page.evaluate(() => {
    const asset = window.workspace.document;
    const anchor = asset.text.indexOf('"length": 4') + '"length": '.length;
    asset.dispatch([asset.state.update({ selection: { anchor, head: anchor + 1 } })]);
  });
  await page.keyboard.type("3");
  await page.waitForFunction(() => window.workspace.document.text.includes('"length": 3'));
  expect((await play(page, 2)).arm).toBeCloseTo(3, 1);

  await page.focus("#view canvas");
  expect((await play(page, 4, ["s"])).arm).toBeLessThan(2.5);
  expect(problems).toEqual([]);
}, 300_000);
