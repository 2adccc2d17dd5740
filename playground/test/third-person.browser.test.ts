import { expect, test } from "@jest/globals";
import { useBrowser } from "../../test-support/browser/index.js";
import { play, teleport } from "./play.js";

const browser = useBrowser();

test("a key or a button switches heroes, each at its own focus height, with no jump", async () => {
  const { page, problems } = await browser.openPlayground();
  await page.evaluate(() => window.game.cameras.look(20, 0));
  expect((await play(page, 0.1)).pivot.y).toBeCloseTo(1.5, 1);
  await page.evaluate(() => {
    const { cameras } = window.game;
    const last = cameras.pose.position.clone();
    window.longestStep = 0;
    cameras.onPoseUpdatedObservable.add(() => {
      window.longestStep = Math.max(window.longestStep, last.subtract(cameras.pose.position).length());
      last.copyFrom(cameras.pose.position);
    });
  });

  const short = await play(page, 1, ["c"], 240);
  expect(short.pivot).toEqual({ x: expect.closeTo(2.5, 1), y: expect.closeTo(0.85, 1), z: expect.closeTo(-8, 1) });
  expect(short.yaw).toBeCloseTo(20, 3);

  await page.getByRole("button", { name: "Switch" }).click();
  expect((await play(page, 1, [], 240)).pivot.y).toBeCloseTo(1.5, 1);
  // 4 m in 0.8 s, at twice the mean speed in the middle, is 0.042 m a frame.
  expect(await page.evaluate(() => window.longestStep)).toBeLessThan(0.05);
  expect((await play(page, 0.5, ["w"])).feet.z).toBeGreaterThan(-10);
  expect(problems).toEqual([]);
});

test("a tree between camera and hero leaves the arm whole, as does the other hero", async () => {
  const { page, problems } = await browser.openPlayground();
  await page.evaluate(() => window.game.play.context.setView({ pitch: 0 }));
  for (const feet of [
    [7, 0, -10],
    [2.5, 0, -6.5],
  ]) {
    await teleport(page, feet);
    expect((await play(page, 0.5)).arm).toBeGreaterThan(3.9);
  }
  expect(problems).toEqual([]);
});

test("on the disc, the hint draws the view to the beacon, until the player looks away", async () => {
  const { page, problems } = await browser.openPlayground();
  await page.evaluate(() => window.game.play.context.setView({ yaw: -100 }));
  await teleport(page, [9, 0, -6.5]);
  // The beacon is 3.5 m right and 12.5 m ahead, and the preset looks 12° left of it.
  const wanted = (Math.atan2(3.5, 12.5) * 180) / Math.PI - 12;
  expect((await play(page, 8, [], 20)).yaw).toBeCloseTo(wanted, 0);
  await page.evaluate(() => window.game.cameras.look(40, 0));
  expect((await play(page, 4, [], 20)).yaw).toBeCloseTo(wanted + 40, 0);
  expect(problems).toEqual([]);
});

test("an edited asset that lacks the level's parameters, or changes their types, plays on", async () => {
  const { page, problems } = await browser.openPlayground();
  const edit = { parameters: { aiming: 3 }, rigs: { only: { nodes: [{ type: "BoomArm", length: 2 }] } } };
  await page.evaluate((text) => window.game.reload(text), JSON.stringify(edit));
  expect((await play(page, 1, ["f", "c"])).arm).toBeCloseTo(2, 2);

  await page.evaluate(() => window.game.reload(window.game.level.cameraAsset));
  expect((await play(page, 1.5)).pivot.y).toBeCloseTo(0.85, 1);
  expect(problems).toEqual([]);
});

test("the picker opens another level, and an unknown one is named as text", async () => {
  const { page } = await browser.openPlayground();
  await page.getByLabel("Level").selectOption("example");
  await page.waitForFunction(() => window.game?.level.title === "Basic example");

  await page.goto(page.url().replace("example", "<b>nowhere"));
  await page.getByText('There is no level "<b>nowhere". The levels are: third-person, ').waitFor();
  expect(await page.getByLabel("Level").isVisible()).toBe(true);
});
