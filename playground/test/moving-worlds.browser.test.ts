import { expect, test } from "@jest/globals";
import { useBrowser } from "../../test-support/browser/index.js";
import { EDITOR } from "./editor/editing.js";
import { play } from "./play.js";
import { expectReplayed } from "./replay.js";

const browser = useBrowser();
const RADIUS = 12;
const HALF_LAP_TIME = (Math.PI * RADIUS) / 4;

test("the hero rides the ferry and walks round the planet, and a replay has both as they were", async () => {
  const { page, problems } = await browser.openPlayground({ ...EDITOR, path: "?manual&level=moving-worlds" });
  await play(page, 2.5, ["w"]);

  const ride = async () => {
    // Half way over, the ferry is 9 m aside. To the camera, its passenger stands still.
    const { feet, fov, arm } = await play(page, 6.5);
    expect([feet.x, fov, arm]).toEqual([expect.closeTo(9, 0), expect.closeTo(60, 1), expect.closeTo(4, 2)]);
  };
  const walk = async () => {
    await play(page, 4.5);
    await play(page, 3.4, ["w"]);
    await play(page, 0.5);
    await page.evaluate(() => window.game.play.context.setView({ yaw: 90 }));
    await play(page, 0.1);
    const under = await play(page, HALF_LAP_TIME, ["w"]);
    expect(under.feet.y).toBeCloseTo(-2 * RADIUS, 0);
    expect(under.camera.y).toBeLessThan(under.feet.y - 1.5);
    expect((await play(page, HALF_LAP_TIME, ["w"])).feet.y).toBeCloseTo(0, 0);
  };
  await expectReplayed(page, ["figure", "ferry"], 6.5 * 60, ride, walk);
  expect(problems).toEqual([]);
});
