import { expect, test } from "@jest/globals";
import { useBrowser } from "../../test-support/browser/index.js";
import { play, teleport } from "./play.js";

const browser = useBrowser();

test("the platformer holds its view through a jump, rides the lift, and follows the long drop", async () => {
  const { page, problems } = await browser.openPlayground({
    path: "?manual&level=platformer",
    viewport: { width: 640, height: 360 },
  });
  const standing = await play(page, 0.5);
  const jumping = await play(page, 0.43, ["Space"]);
  expect(jumping.feet.y).toBeCloseTo(2, 1);
  expect(jumping.camera.y).toBeCloseTo(standing.camera.y, 2);

  await teleport(page, [0, 6, 24]);
  const lifted = await play(page, 8.5);
  expect(lifted.feet.y).toBeCloseTo(16, 1);
  expect(lifted.camera.y - standing.camera.y).toBeCloseTo(16, 1);

  await play(page, 5, ["w"]);
  const landed = await play(page, 5);
  expect(landed.feet.y).toBeCloseTo(-34, 1);
  expect(landed.camera.y - standing.camera.y).toBeCloseTo(-34, 1);
  expect(problems).toEqual([]);
});
