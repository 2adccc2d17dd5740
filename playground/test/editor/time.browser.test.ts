import { expect, test } from "@jest/globals";
import { useBrowser } from "../../../test-support/browser/index.js";
import { play } from "../play.js";

const browser = useBrowser();
const options = { viewport: { width: 1000, height: 600 }, path: "?manual&level=example" };

/** Refreshes the display, and returns the lengths of the frames played since the last call and how many were drawn. */
const refresh = (page, seconds, times = 1) =>
  page.evaluate(
    ([seconds, times]) => {
      const first = window.game.scene.getFrameId();
      for (let count = 0; count < times; count++) window.game.tick(seconds);
      return { played: window.played.splice(0), drawn: window.game.scene.getFrameId() - first };
    },
    [seconds, times],
  );
const frames = (count, dt) => Array(count).fill(expect.closeTo(dt, 6));

test("time can be paused, stepped, slowed and cut into other frames", async () => {
  const { page, problems } = await browser.openPlayground(options);
  await page.evaluate(() => {
    const { scene, engine } = window.game;
    window.played = [];
    scene.onAfterPhysicsObservable.add(() => window.played.push(engine.getDeltaTime() / 1000));
  });
  expect(await refresh(page, 0.02)).toEqual({ played: frames(1, 0.02), drawn: 1 });

  await page.locator("#time").getByRole("button", { name: "Pause" }).click();
  await page.evaluate(() => {
    window.game.cameras.look(30, 0);
    window.edit = () => window.workspace.document.replace(window.workspace.document.text.replace(/"60 \+/, '"40 +'));
  });
  expect(await refresh(page, 0.02)).toEqual({ played: [], drawn: 1 });
  expect(await page.evaluate(() => window.game.cameras.controlYaw)).toBeCloseTo(30, 3);
  await page.evaluate(() => window.edit());
  await refresh(page, 0.02);
  expect(await page.evaluate(() => window.game.cameras.pose.fov)).toBeCloseTo(40, 1);

  await page.keyboard.down("w");
  const before = await page.evaluate(() => window.game.play.character.position.z);
  await page.locator("#time").getByRole("button", { name: "Step" }).click();
  expect((await refresh(page, 0.02)).played).toEqual(frames(1, 1 / 60));
  expect(await page.evaluate(() => window.game.play.character.position.z)).toBeGreaterThan(before);
  await page.keyboard.up("w");

  await page.keyboard.press("p");
  await page.getByLabel("Speed", { exact: true }).selectOption("0.25");
  expect(await refresh(page, 0.02)).toEqual({ played: frames(1, 0.005), drawn: 1 });
  await page.getByLabel("Speed", { exact: true }).selectOption("1");

  const speed = page.getByLabel("Speed", { exact: true });
  for (const use of [
    () => speed.focus().then(() => speed.selectOption("1")),
    () => speed.focus(),
    () => page.getByRole("button", { name: "Drag target" }).click(),
  ]) {
    await use();
    await page.keyboard.press("p");
    expect((await refresh(page, 0.02)).played).toEqual([]);
    await page.keyboard.press("p");
    await use();
    await page.keyboard.down("w");
    await refresh(page, 0.02);
    expect(await page.evaluate(() => window.game.controls.forward)).toBe(1);
    await page.keyboard.up("w");
  }

  const rate = page.getByLabel("Frame rate");
  await rate.selectOption("15");
  expect(await refresh(page, 1 / 60, 8)).toEqual({ played: frames(2, 1 / 15), drawn: 2 });
  await rate.selectOption("144");
  expect(await refresh(page, 1 / 48, 2)).toEqual({ played: frames(6, 1 / 144), drawn: 2 });
  await rate.selectOption("uneven");
  const { played } = await refresh(page, 1);
  expect(Math.max(...played)).toBeGreaterThan(5 * Math.min(...played));
  expect(Math.abs(played.reduce((sum, dt) => sum + dt) - 1)).toBeLessThan(0.08);
  expect(problems).toEqual([]);
}, 240_000);

test("the target is dragged and turned without orbiting or running away, and a drag elsewhere orbits", async () => {
  const { page, problems } = await browser.openPlayground(options);
  await page.getByRole("button", { name: "Drag target" }).click();
  const press = async (selector, right) => {
    const { x, y, width, height } = await page.locator(selector).boundingBox();
    await page.mouse.move(x + width / 2, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width / 2 + right, y + height / 2);
    return (further) => page.mouse.move(x + width / 2 + right + further, y + height / 2);
  };
  const start = await play(page, 0.2);

  const moveOn = await press(".target-body", 40);
  const moved = await play(page, 1);
  const distance = moved.feet.x - start.feet.x;
  expect(distance).toBeGreaterThan(0.3);
  expect(moved.feet).toMatchObject({ y: expect.closeTo(start.feet.y, 1), z: expect.closeTo(start.feet.z, 1) });
  expect(moved.camera.x - start.camera.x).toBeCloseTo(distance, 1);
  // Twice the pixels are twice the metres, though the camera has followed meanwhile.
  await moveOn(40);
  expect((await play(page, 1)).feet.x - start.feet.x).toBeCloseTo(2 * distance, 2);
  await page.mouse.up();

  await press(".target-knob", 90);
  await page.mouse.up();
  expect((await play(page, 0.1)).yaw).toBeCloseTo(start.yaw, 5);
  expect(await page.evaluate(() => window.game.play.character.figure.root.rotation.y)).toBeCloseTo(Math.PI / 2, 2);

  await page.mouse.move(60, 180);
  await page.mouse.down();
  await page.mouse.move(160, 180, { steps: 2 });
  await page.mouse.up();
  expect((await play(page, 0.1)).yaw).toBeGreaterThan(start.yaw + 5);
  expect(problems).toEqual([]);
}, 240_000);
