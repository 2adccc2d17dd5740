import { expect, test } from "@jest/globals";
import { useBrowser } from "../../test-support/browser/index.js";
import { play } from "./play.js";

const browser = useBrowser();
let client;
const open = (level) =>
  browser.openPlayground({
    // Babylon asks how many fingers there may be when it starts.
    async beforeLoad(page) {
      client = await page.context().newCDPSession(page);
      await client.send("Emulation.setTouchEmulationEnabled", { enabled: true, maxTouchPoints: 5 });
    },
    path: `?manual&level=${level}`,
    viewport: { width: 640, height: 400 },
    deviceScaleFactor: 0.5,
    hasTouch: true,
  });

/** Marks the point of the hills that Babylon picks at a place of the page. */
const markGround = (page, x, y) =>
  page.evaluate(
    ([x, y]) => {
      const { scene, canvas } = window.game;
      const { left, top } = canvas.getBoundingClientRect();
      window.marked = scene.pick(x - left, y - top, ({ name }) => name === "hills").pickedPoint;
      return window.marked.y;
    },
    [x, y],
  );

/** Plays on, and gives how many pixels the marked point is then drawn from a place. */
const pixelsOff = (page, seconds, x, y) =>
  page.evaluate(
    ([seconds, x, y]) => {
      const { game, marked } = window;
      game.advance(seconds);
      const { left, top, width, height } = game.canvas.getBoundingClientRect();
      const seen = marked.constructor.TransformCoordinates(marked, game.scene.getTransformMatrix());
      return Math.hypot(left + ((1 + seen.x) * width) / 2 - x, top + ((1 - seen.y) * height) / 2 - y);
    },
    [seconds, x, y],
  );

test("on hills, the wheel zooms to the cursor, and the mouse and fingers keep the ground under them", async () => {
  const { page, problems } = await open("strategy");
  await play(page, 0.7, ["w"]);
  const far = await play(page, 2);

  await page.mouse.move(500, 140);
  expect(Math.abs(await markGround(page, 500, 140))).toBeGreaterThan(1);
  for (let notch = 0; notch < 3; notch++) {
    // Chromium divides it by the scale factor.
    await page.mouse.wheel(0, -150);
    expect(await pixelsOff(page, 0.1, 500, 140)).toBeLessThan(1);
  }
  expect(await pixelsOff(page, 2, 500, 140)).toBeLessThan(1);
  expect((await play(page, 0.01)).arm).toBeCloseTo(far.arm * Math.exp(-0.9), 1);

  await page.mouse.move(200, 150);
  await markGround(page, 200, 150);
  await page.mouse.down();
  await page.mouse.move(300, 250, { steps: 3 });
  expect(await pixelsOff(page, 0.5, 300, 250)).toBeLessThan(1);
  await page.mouse.move(420, 200);
  await page.mouse.up();
  expect(await pixelsOff(page, 1, 420, 200)).toBeLessThan(1);

  const touch = async (type, ...points) => {
    await client.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
    // Moves reach the page with its next frame.
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  };
  await markGround(page, 400, 160);
  await touch("touchStart", [400, 160]);
  await touch("touchMove", [300, 200]);
  expect(await pixelsOff(page, 0.2, 300, 200)).toBeLessThan(1);
  await touch("touchEnd");
  await markGround(page, 320, 180);
  await touch("touchStart", [220, 180], [420, 180]);
  await touch("touchMove", [300, 150], [400, 150]);
  expect(await pixelsOff(page, 1, 350, 150)).toBeLessThan(1);
  await touch("touchEnd");
  expect(problems).toEqual([]);
});

test("the photo mode comes with no jump, flies by the keys, and gives the view back", async () => {
  const { page, problems } = await open("photo");
  await play(page, 0.1, ["v"]);
  const running = await play(page, 0.6, ["d"]);
  const near = (point) =>
    Object.fromEntries(Object.entries(point).map(([axis, part]) => [axis, expect.closeTo(part, 2)]));
  const entered = await play(page, 0.5, ["v"]);
  expect([entered.camera, entered.fov]).toEqual([near(running.camera), expect.closeTo(running.fov, 2)]);
  // The preset flies at 3 m/s, and takes 0.15 s to get going.
  expect((await play(page, 1, ["e"])).camera.y - running.camera.y).toBeCloseTo(3 * (1 - 0.15), 1);
  await page.keyboard.press("v");
  expect((await play(page, 1e-5)).camera).toEqual(near(running.camera));
  expect(problems).toEqual([]);
});

test("the third-person scene has a conversation, and a photo mode over that, and then gives the view back", async () => {
  const { page, problems } = await open("third-person");
  const shown = () => page.evaluate(() => window.game.cameras.inspect().layers.main.map(({ rig }) => rig));
  const before = await play(page, 0.5);
  for (const [seconds, keys, rig] of [
    [1.5, ["t"], "shoulder"],
    [5, ["v"], "free"],
    [1.5, ["v"], "reverse"],
    [9, [], "follow"],
  ]) {
    await play(page, seconds, keys, 20);
    expect(await shown()).toEqual([rig]);
  }
  expect((await play(page, 0.1)).yaw).toBeCloseTo(before.yaw, 1);
  expect(problems).toEqual([]);
});
