import { expect, test } from "@jest/globals";
import { useBrowser } from "../../test-support/browser/index.js";
import { play, teleport } from "./play.js";

const browser = useBrowser();
const open = (level) =>
  browser.openPlayground({ path: `?manual&level=${level}`, viewport: { width: 640, height: 360 } });

test("the top-down view leads a run, keeps its direction under a drag, and turns by a key", async () => {
  const { page, problems } = await open("top-down");
  await play(page, 0.1);
  await page.evaluate(() => window.game.cameras.look(40, 10));
  const running = await play(page, 2.5, ["d"]);
  expect(running.yaw).toBeCloseTo(0, 6);
  expect(running.feet.x).toBeGreaterThan(8);
  expect(running.camera.x).toBeGreaterThan(running.feet.x + 0.3);
  expect((await play(page, 3, ["c"])).yaw).toBeCloseTo(45, 1);
  expect(problems).toEqual([]);
});

test("the side view holds its height through a jump, leads a run, and rises to a ledge", async () => {
  const { page, problems } = await open("side-scroller");
  const standing = await play(page, 1);
  const jumping = await play(page, 0.33, ["Space"]);
  expect(jumping.feet.y).toBeGreaterThan(1);
  expect(jumping.camera.y).toBeCloseTo(standing.camera.y, 2);

  const running = await play(page, 1.8, ["d"]);
  expect(running.camera.x).toBeGreaterThan(running.feet.x + 0.3);
  await teleport(page, [12, 1, 0]);
  await play(page, 0.3, ["d"]);
  await play(page, 0.6, ["d", "Space"]);
  const landed = await play(page, 2);
  expect(landed.feet.y).toBeCloseTo(2.1, 1);
  expect(landed.camera.y - standing.camera.y).toBeCloseTo(2.1, 1);
  expect(problems).toEqual([]);
});
