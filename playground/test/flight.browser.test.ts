import { expect, test } from "@jest/globals";
import { useBrowser } from "../../test-support/browser/index.js";
import { EDITOR } from "./editor/editing.js";
import { play } from "./play.js";
import { expectReplayed } from "./replay.js";

const browser = useBrowser();
const upness = (page) => page.evaluate(() => window.game.cameras.camera.getWorldMatrix().m[5]);

test("the view follows a loop and a roll, widens with speed, and a replay has the aircraft as it was", async () => {
  const { page, problems } = await browser.openPlayground({ ...EDITOR, path: "?manual&level=flight" });
  // A loop takes 5 s and a roll 2.5 s. The stick trails by 0.15 s, and the view by 0.22 s.
  const top = await play(page, 2.9, ["s"]);
  expect(await upness(page)).toBeLessThan(-0.97);
  expect(top.camera.z - top.feet.z).toBeGreaterThan(7);
  expect(top.fov).toBeCloseTo(58 + (18 * 32) / 60, 0);
  await play(page, 2.1, ["s"]);
  await play(page, 1);
  expect(await upness(page)).toBeGreaterThan(0.97);

  const roll = async () => {
    await play(page, 1.6, ["d"]);
    expect(await upness(page)).toBeLessThan(-0.97);
  };
  const speedUp = async () => {
    await play(page, 0.9, ["d"]);
    expect((await play(page, 4, ["Shift"])).fov).toBeGreaterThan(75);
  };
  await expectReplayed(page, ["aircraft"], 1.6 * 60, roll, speedUp);
  expect(problems).toEqual([]);
});
