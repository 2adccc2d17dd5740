import { expect, test } from "@jest/globals";
import { useBrowser } from "../../test-support/browser/index.js";
import { play } from "./play.js";

const browser = useBrowser();

const marked = (page) =>
  page.evaluate(() => {
    const { scene } = window.game;
    const marker = scene.getMeshByName("marker");
    return {
      isShown: marker.isVisible && scene.activeCamera.isInFrustum(marker),
      x: marker.position.x,
      enemies: scene.transformNodes.filter(({ name }) => name === "bystander").length,
    };
  });

test("keys and buttons lock, switch and defeat an enemy, and the direction carries over", async () => {
  const { page, problems } = await browser.openPlayground({ path: "?manual&level=lock-on" });
  await page.getByRole("button", { name: "Lock", exact: true }).click();
  await play(page, 1.5, ["a"]);
  const first = await marked(page);
  expect(first).toMatchObject({ isShown: true, enemies: 4 });

  const locked = await play(page, 2, ["e"]);
  const second = await marked(page);
  expect(second.isShown).toBe(true);
  expect(Math.abs(second.x - first.x)).toBeGreaterThan(3);

  const free = await play(page, 1.5, ["f"]);
  expect(await marked(page)).toMatchObject({ isShown: false, enemies: 3 });
  // Only the view's turn toward the enemy, at most half of the arm's 20°, is given back.
  expect(Math.abs(free.yaw - locked.yaw)).toBeLessThan(12);
  await play(page, 3);
  expect((await marked(page)).enemies).toBe(4);
  expect(problems).toEqual([]);
});
