import { expect, test } from "@jest/globals";
import { useBrowser } from "../../test-support/browser/index.js";
import { play, teleport } from "./play.js";

const browser = useBrowser();
const openExample = () => browser.openPlayground({ path: "?manual&level=example" });

const BACK_WALL_Z = -18;
const CAMERA_RADIUS = 0.25;

test("backing into a wall keeps the hero, and walking away brings the camera back", async () => {
  const { page, problems } = await openExample();
  expect((await play(page, 0.1)).arm).toBeCloseTo(4, 2);

  let state;
  for (let moment = 0; moment < 10; moment++) {
    state = await play(page, 0.25, ["s"]);
    expect(state.camera.z).toBeGreaterThan(BACK_WALL_Z + CAMERA_RADIUS - 0.02);
    expect(state.arm).toBeGreaterThan(1.2);
  }
  expect(state.feet.z).toBeCloseTo(BACK_WALL_Z + 0.35, 1);
  expect(state.yaw).toBeCloseTo(0, 2);

  await play(page, 2, ["w"]);
  expect((await play(page, 2)).arm).toBeCloseTo(4, 1);
  expect(problems).toEqual([]);
});

test("the mouse orbits, zooms and aims, and the character walks where the camera looks", async () => {
  const { page, problems } = await openExample();
  await page.mouse.move(100, 100);
  await page.mouse.down();
  await page.mouse.move(325, 100, { steps: 5 });
  await page.mouse.up();
  const turned = await play(page, 0.1);
  expect(turned.yaw).toBeCloseTo(225 * 0.2, 1);

  const { feet } = await play(page, 1, ["w"]);
  expect(feet.x - turned.feet.x).toBeGreaterThan(2);
  expect(feet.z - turned.feet.z).toBeCloseTo(feet.x - turned.feet.x, 2);

  await page.mouse.down({ button: "right" });
  expect((await play(page, 0.5)).fov).toBeCloseTo(45, 2);
  expect(await page.locator("#crosshair").evaluate((element) => element.style.opacity)).toBe("1");
  await page.mouse.up({ button: "right" });
  expect((await play(page, 1)).fov).toBeCloseTo(60, 1);

  await page.mouse.wheel(0, -200);
  await page.evaluate(() => new Promise(requestAnimationFrame));
  expect((await play(page, 1)).arm).toBeLessThan(3.9);
  expect(problems).toEqual([]);
});

test("the character runs, jumps and climbs alike at any frame rate", async () => {
  const { page, problems } = await openExample();
  for (const rate of [30, 240]) {
    // 4 m/s for 3 s, from the foot of the slope to the terrace. Easing in loses what easing out gives back.
    await teleport(page, [9, 0, -6]);
    await play(page, 0.2, [], rate);
    await play(page, 3, ["w"], rate);
    const { feet } = await play(page, 1, [], rate);
    expect(feet.y).toBeCloseTo(2.5, 1);
    expect(Math.abs(feet.z - 6)).toBeLessThan(0.1);

    await teleport(page, [9, 1.3, 0]);
    const standing = await play(page, 0.5, [], rate);
    expect((await play(page, 2, [], rate)).feet.z).toBeCloseTo(standing.feet.z, 2);

    // A jump of 1.25 m under 22 m/s² peaks after a third of a second.
    await teleport(page, [0, 0, -11]);
    await play(page, 0.2, [], rate);
    expect((await play(page, 1 / 3, ["Space"], rate)).feet.y).toBeCloseTo(1.25, 1);
    expect((await play(page, 1, [], rate)).feet.y).toBeCloseTo(0, 1);
  }
  expect(problems).toEqual([]);
});

test("without ?manual it plays by itself", async () => {
  const { page, problems } = await browser.openPlayground({ path: "", viewport: { width: 240, height: 135 } });
  await page.keyboard.down("d");
  await page.waitForFunction(() => window.game.scene.activeCamera.position.x > 0.5);

  expect(await page.locator("#status").isHidden()).toBe(true);
  expect(problems).toEqual([]);
});
