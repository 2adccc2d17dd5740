import { expect, test } from "@jest/globals";
import { useBrowser } from "../../test-support/browser/index.js";
import { play } from "./play.js";

const browser = useBrowser();

const look = (page) =>
  page.evaluate(() => {
    const { cameras, scene } = window.game;
    const [x, y, z] = scene.getTransformNodeByName("car").position.asArray();
    return { x, y, z, chase: cameras.weight("chase"), reverse: cameras.weight("reverse") };
  });

async function getIn() {
  const opened = await browser.openPlayground({ path: "?manual&level=vehicle" });
  await play(opened.page, 1.3, ["e", "w"]);
  expect(await look(opened.page)).toMatchObject({ z: -54, chase: 0 });
  await play(opened.page, 1, ["e"]);
  expect((await look(opened.page)).chase).toBe(1);
  return opened;
}

test("the hero walks to the car, drives through the tunnel, jumps, crashes, reverses and gets out", async () => {
  const { page, problems } = await getIn();
  expect((await play(page, 4.5, ["w"])).fov).toBeCloseTo(58 + 6 + 8, 1);
  expect((await look(page)).y).toBeGreaterThan(2.2);

  // The wall is at 75, and the bumper 1.8 m ahead of the car's middle.
  expect((await play(page, 5, ["w"])).fov).toBeCloseTo(58, 1);
  expect((await look(page)).z).toBeCloseTo(73.2, 1);

  expect(Math.abs((await play(page, 2.5, ["s"])).yaw)).toBeCloseTo(180, 0);
  expect((await look(page)).reverse).toBe(1);

  const { feet } = await play(page, 2, ["e"]);
  const car = await look(page);
  expect(car).toMatchObject({ chase: 0, reverse: 0 });
  expect(feet).toEqual({ x: expect.closeTo(car.x - 1.7, 1), y: expect.closeTo(0, 1), z: expect.closeTo(car.z, 1) });
  expect(problems).toEqual([]);
});

test("the car takes the same bend at 24 and at 144 frames a second, and glances off a wall", async () => {
  const ends = [];
  for (const framesPerSecond of [24, 144]) {
    const { page } = await getIn();
    await play(page, 0.875, ["w", "d"], framesPerSecond);
    ends.push(await look(page));
    await play(page, 6, ["w"], framesPerSecond);
    const { x, z } = await look(page);
    expect(x).toBeGreaterThan(45);
    expect(x).toBeLessThan(49);
    expect(z).toBeGreaterThan(0);
    await page.close();
  }
  expect(ends[0].x).toBeGreaterThan(1);
  // The keys may go down one 120 Hz step apart, which is 0.1 m at the speed reached.
  expect(Math.hypot(ends[0].x - ends[1].x, ends[0].z - ends[1].z)).toBeLessThan(0.12);
});
