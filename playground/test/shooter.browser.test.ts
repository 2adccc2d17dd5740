import { expect, test } from "@jest/globals";
import { useBrowser } from "../../test-support/browser/index.js";
import { play } from "./play.js";

const browser = useBrowser();

/** Turns the view until the crosshair is on the first mesh of that name. */
const aimAt = (page, name) =>
  page.evaluate((name) => {
    const { scene, cameras, play } = window.game;
    for (let round = 0; round < 10; round++) {
      const { x, y, z } = scene.getMeshByName(name).position.subtract(cameras.pose.position);
      const degrees = 180 / Math.PI;
      play.context.setView({ yaw: Math.atan2(x, z) * degrees, pitch: Math.atan2(-y, Math.hypot(x, z)) * degrees });
      cameras.update(0);
    }
  }, name);

test("the player aims, scopes, shoots a plate and a barrel, crouches and swaps shoulders", async () => {
  const { page, problems } = await browser.openPlayground({ path: "?manual&level=shooter" });
  const plateColour = () => page.evaluate(() => window.game.scene.getMeshByName("plate").material.name);
  const barrels = () => page.evaluate(() => window.game.scene.meshes.filter(({ name }) => name === "barrel").length);
  const hip = await play(page, 0.5);
  expect(hip.camera.x).toBeCloseTo(0.7, 2);

  await aimAt(page, "plate");
  const turns = await page.evaluate(() =>
    ["stick", "mouse"].map((device) => {
      const { cameras } = window.game;
      const before = cameras.controlYaw;
      cameras.look(0.5, 0, device);
      cameras.update(0);
      return cameras.controlYaw - before;
    }),
  );
  expect(turns).toEqual([expect.closeTo(0.3, 6), expect.closeTo(0.5, 6)]);

  await aimAt(page, "plate");
  expect((await play(page, 0.4, ["f"])).fov).toBeCloseTo(40, 3);
  expect((await play(page, 0.4, ["e"])).fov).toBeCloseTo(15, 3);
  const scoped = await play(page, 0.1, ["Space"]);
  expect(await plateColour()).toBe("leaf plain");
  expect((await play(page, 0.5)).yaw).toBeCloseTo(scoped.yaw, 6);

  await play(page, 0.4, ["e"]);
  await aimAt(page, "barrel");
  const still = await play(page, 0.1);
  const shaken = await play(page, 0.1, ["Space"]);
  expect(await barrels()).toBe(2);
  expect(Math.abs(shaken.camera.z - still.camera.z)).toBeGreaterThan(0.02);

  await page.evaluate(() => window.game.play.context.setView({ yaw: 0, pitch: 0 }));
  const low = await play(page, 4.2, ["c", "q"]);
  expect(low.camera.x).toBeCloseTo(-0.7, 2);
  expect(hip.pivot.y - low.pivot.y).toBeCloseTo(0.5, 1);
  expect([await barrels(), await plateColour()]).toEqual([3, "coral plain"]);
  expect(problems).toEqual([]);
});
