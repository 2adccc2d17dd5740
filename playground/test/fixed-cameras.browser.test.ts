import { expect, test } from "@jest/globals";
import { useBrowser } from "../../test-support/browser/index.js";
import { play, teleport } from "./play.js";

const browser = useBrowser();
const PAGE = { path: "?manual&level=fixed-cameras", viewport: { width: 320, height: 180 } };

test("rooms cut from camera to camera, a held key keeps its direction, and the cutscene comes back", async () => {
  const { page, problems } = await browser.openPlayground(PAGE);
  const shown = () => page.evaluate(() => window.game.cameras.inspect().layers.main.map(({ rig }) => rig));
  await play(page, 0.2);
  expect(await shown()).toEqual(["hall"]);

  await teleport(page, [0, 0, 9.3]);
  const { yaw } = await play(page, 0.1);
  const walked = await play(page, 1, ["w"]);
  expect(await shown()).toEqual(["gallery"]);
  expect((Math.atan2(walked.feet.x, walked.feet.z - 9.3) * 180) / Math.PI).toBeCloseTo(yaw, -1);
  // Once the key is let go, forward is down the gallery, and the rail comes along.
  await play(page, 0.5);
  const along = await play(page, 2, ["w"]);
  expect(along.feet.x).toBeGreaterThan(7);
  expect(along.camera.x).toBeGreaterThan(walked.camera.x + 4);

  await teleport(page, [15, 0, 7]);
  await play(page, 0.1);
  expect(await shown()).toEqual(["study"]);
  for (const [seconds, keys, rig] of [
    [1, ["c"], "gallery"],
    [2, [], "idol"],
    [2, [], "hero"],
    [1.2, [], "study"],
  ]) {
    await play(page, seconds, keys);
    expect(await shown()).toEqual([rig]);
  }

  await teleport(page, [0, 0, -5]);
  expect((await play(page, 0.1)).arm).toBeCloseTo(4.5, 1);
  expect(problems).toEqual([]);
});

test("a walk through every room and out of the door cuts once at each doorway", async () => {
  const { page } = await browser.openPlayground(PAGE);
  const rigs = await page.evaluate(() => {
    const { cameras, play } = window.game;
    const rigs = [];
    // prettier-ignore
    const route = [[0, 12], [15, 12], [15, 3], [18, 8], [15, 8], [15, 12], [-4, 12], [0, 12], [0, 1], [0, -4], [0, 4]];
    for (const [x, z] of route) {
      const from = play.character.position.clone();
      const frames = Math.ceil(15 * Math.hypot(x - from.x, z - from.z));
      for (let frame = 1; frame <= frames; frame++) {
        play.character.teleport([
          from.x + ((x - from.x) * frame) / frames,
          0,
          from.z + ((z - from.z) * frame) / frames,
        ]);
        cameras.update(1 / 60);
        const { rig } = cameras.inspect().layers.main.at(-1);
        if (rig !== rigs.at(-1)) rigs.push(rig);
      }
    }
    return rigs;
  });
  expect(rigs).toEqual(["hall", "gallery", "study", "gallery", "hall", "follow", "hall"]);
});
