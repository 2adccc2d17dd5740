import { expect, test } from "@jest/globals";
import { useBrowser } from "../../test-support/browser/index.js";
import { play } from "./play.js";

const browser = useBrowser();

test("the unseen body turns with the view, crouches, sprints and lands, and a click locks the mouse", async () => {
  const { page, problems } = await browser.openPlayground({ path: "?manual&level=first-person" });
  await page.evaluate(() => window.game.cameras.look(30, 80));
  expect((await play(page, 0.2)).camera.y).toBeCloseTo(1.65, 1);
  const body = await page.evaluate(() => {
    const { play, scene } = window.game;
    const { root } = play.character.figure;
    return { yaw: root.rotation.y, drawn: root.getChildMeshes().filter((mesh) => scene.isActiveMesh(mesh)).length };
  });
  expect(body).toEqual({ yaw: expect.closeTo(Math.PI / 6, 3), drawn: 0 });

  expect((await play(page, 0.5, ["c"])).camera.y).toBeCloseTo(1, 1);
  // A jump of 1.25 m under a gravity of 22 lasts 0.67 s, and the dip is deepest 0.1 s later.
  expect((await play(page, 0.8, ["Space"])).camera.y).toBeLessThan(1.58);
  expect((await play(page, 0.8, ["Shift", "w"])).fov).toBeCloseTo(68 + 8, 1);

  await page.mouse.click(240, 150);
  await page.waitForFunction(() => document.pointerLockElement === window.game.canvas);
  expect(problems).toEqual([]);
});
