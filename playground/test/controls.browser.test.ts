import { expect, test } from "@jest/globals";
import { useBrowser } from "../../test-support/browser/index.js";
import { play } from "./play.js";

const browser = useBrowser();

test("on a phone, one thumb walks while the other looks, and the buttons act", async () => {
  const { page, problems } = await browser.openPlayground({
    viewport: { width: 320, height: 480 },
    hasTouch: true,
    isMobile: true,
  });
  const cdp = await page.context().newCDPSession(page);
  await cdp.send("Emulation.setTouchEmulationEnabled", { enabled: true, maxTouchPoints: 5 });
  const touch = async (type, ...touchPoints) => {
    await cdp.send("Input.dispatchTouchEvent", { type, touchPoints });
    await page.evaluate(() => new Promise(requestAnimationFrame));
  };
  const { x, y, width } = await page.locator(".stick").boundingBox();
  const thumb = { id: 0, x: x + width / 2, y: y + width / 2 };

  await touch("touchStart", thumb);
  thumb.y -= width;
  await touch("touchMove", thumb);
  const walked = await play(page, 1);
  // 4 m/s, less the 0.09 s that it takes to gather speed.
  expect(walked.feet.z).toBeCloseTo(-11 + 4 * 0.91, 1);
  expect(walked.yaw).toBeCloseTo(0, 3);

  await touch("touchStart", thumb, { id: 1, x: 250, y: 200 });
  await touch("touchMove", thumb, { id: 1, x: 150, y: 200 });
  const turned = await play(page, 0.3);
  expect(turned.yaw).toBeLessThan(-10);
  expect(turned.feet.x).toBeLessThan(-0.1);

  await touch("touchEnd");
  const stopped = await play(page, 1);
  await page.getByRole("button", { name: "Jump" }).tap();
  expect((await play(page, 1 / 3)).feet).toMatchObject({
    y: expect.closeTo(1.25, 1),
    z: expect.closeTo(stopped.feet.z, 2),
  });

  for (const fov of [45, 60]) {
    await page.getByRole("button", { name: "Aim" }).tap();
    expect((await play(page, 1)).fov).toBeCloseTo(fov, 1);
  }
  expect(problems).toEqual([]);
});

test.each(["third-person", "shooter"])("on an upright phone, Aim in %s keeps the hero on screen", async (level) => {
  const { page } = await browser.openPlayground({
    path: `?manual&level=${level}`,
    viewport: { width: 300, height: 650 },
  });
  const { camera, feet, fov } = await play(page, 1, ["f"]);
  expect(fov).toBeLessThan(46);
  const halfWidth = (feet.z - camera.z) * Math.tan((fov * Math.PI) / 360) * (300 / 650);
  const heroOnScreen = (feet.x - camera.x) / halfWidth;
  expect(heroOnScreen).toBeGreaterThan(-0.85);
  expect(heroOnScreen).toBeLessThan(-0.5);
});

test("a desktop has no touch controls, and a gamepad walks and jumps until it is unplugged", async () => {
  const { page, problems } = await browser.openPlayground();
  expect(await page.locator(".stick").isVisible()).toBe(false);
  const plugIn = (pad) => page.evaluate((pad) => void (navigator.getGamepads = () => [null, pad]), pad);
  const pad = { index: 1, connected: true, mapping: "standard", buttons: [] };

  // Halfway from the dead zone to the rim is half speed.
  await plugIn({ ...pad, axes: [0, -0.575, 0, 0] });
  expect((await play(page, 1)).feet.z).toBeCloseTo(-11 + 2 * 0.91, 1);
  await plugIn(null);
  expect((await play(page, 1)).feet.z).toBeCloseTo(-9, 1);
  await plugIn({ ...pad, axes: [0.1, 0, 0, 0], buttons: [{ pressed: true }] });
  expect((await play(page, 1 / 3)).feet).toMatchObject({ x: expect.closeTo(0, 2), y: expect.closeTo(1.25, 1) });
  expect(problems).toEqual([]);
});

test("with the toggle on, a click on the view locks the pointer", async () => {
  const { page, problems } = await browser.openPlayground();
  await page.getByRole("button", { name: "Pointer lock" }).click();
  await page.mouse.click(240, 120);
  await page.waitForFunction(() => document.pointerLockElement === window.game.canvas);
  expect(problems).toEqual([]);
});
