import { expect, test } from "@jest/globals";
import { useBrowser } from "../../../test-support/browser/index.js";
import { createGlb } from "../../../test-support/glb.js";
import { play, teleport } from "../play.js";

const browser = useBrowser();
const viewport = { width: 1000, height: 600 };

// Far below the origin, under a roof. The loader mirrors x.
const LEVEL = createGlb([
  {
    translation: [0, -50, 0],
    children: [
      { name: "floor", translation: [0, -0.5, 0], scale: [30, 1, 30] },
      { name: "roof", translation: [0, 6, 0], scale: [30, 1, 30] },
      { name: "wall", translation: [-5, 2, -6.5], scale: [-6, 4, 1] },
      { name: "glass", translation: [5, 2, -6.5], scale: [6, 4, 1], extras: { gameplayCamera: { arm: "ignore" } } },
      { name: "Player_Spawn.001", translation: [-5, 1, 0], children: [] },
    ],
  },
]);

/** Drops a file, and returns the notice about it. */
async function drop(page, name, bytes, on = "#view") {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    [name, [...bytes]],
  );
  await page.dispatchEvent(on, "drop", { dataTransfer });
  return page.locator("#notices").getByText(name).textContent();
}

test("a dropped glb is walked under the edited asset, and a bad one changes nothing", async () => {
  const { page, problems } = await browser.openPlayground({ viewport });
  const nodes = [
    { type: "Offset", offset: [0, 1.5, 0] },
    { type: "BoomArm", length: 3, pitch: 0 },
    { type: "Occlusion" },
  ];
  const draft = JSON.stringify({ rigs: { only: { nodes } } });
  await page.evaluate((text) => window.workspace.document.replace(text), draft);
  await page.getByLabel("Speed", { exact: true }).selectOption("0.5");

  const name = "<img src=x onerror=alert(1)>.glb";
  expect(await drop(page, name, LEVEL)).toBe(`Playing "${name}".`);
  expect(await page.locator("#level option:checked").textContent()).toBe(name);
  expect(await page.evaluate(() => window.game.clock.speed)).toBe(0.5);
  const start = await play(page, 0.5);
  expect(start.feet).toEqual({ x: expect.closeTo(5, 1), y: expect.closeTo(-50, 1), z: expect.closeTo(0, 1) });
  expect(start.arm).toBeCloseTo(3, 2);

  // The wall's face is at z = -6, the character's radius is 0.35 and the camera's is 0.25.
  const atWall = await play(page, 2.5, ["s"]);
  expect(atWall.feet.z).toBeCloseTo(-5.65, 1);
  expect(atWall.camera.z).toBeCloseTo(-5.75, 1);

  await teleport(page, [-5, -50, -4]);
  const atGlass = await play(page, 1, ["s"]);
  expect(atGlass.feet.z).toBeCloseTo(-5.65, 1);
  expect(atGlass.arm).toBeCloseTo(3, 2);

  await teleport(page, [40, -50, 0]);
  expect((await play(page, 2)).feet.x).toBeCloseTo(5, 1);

  await teleport(page, [2, -50, 3]);
  await play(page, 0.1);
  await page.evaluate(() => (window.before = window.game));
  expect(await drop(page, "words.glb", Buffer.from("Some words"), "#code .cm-content")).toMatch(/not a .glb/);
  expect(await drop(page, "half.glb", LEVEL.slice(0, 500))).toMatch(/cut short/);
  expect(await page.evaluate(() => window.before === window.game && !window.game.scene.isDisposed)).toBe(true);
  expect(problems).toEqual([]);

  // This fault shows only once the loader follows the reference.
  const dangling = Buffer.from(Buffer.from(LEVEL).toString("latin1").replace('"POSITION":0', '"POSITION":7'), "latin1");
  await page.locator("#own-level input").setInputFiles({ name: "bad.glb", mimeType: "", buffer: dangling });
  await page.getByText(/"bad.glb" could not be opened.*POSITION/).waitFor();
  expect(await page.evaluate(() => window.game.level.title)).toBe(name);
  expect((await play(page, 0.1)).feet).toMatchObject({ x: expect.closeTo(2, 1), z: expect.closeTo(3, 1) });
  expect(await page.evaluate(() => window.workspace.document.text)).toBe(draft);

  const unmarked = createGlb([
    { translation: [0, -0.5, 0], scale: [20, 1, 20] },
    { translation: [0, 5, 0], scale: [22, 1, 22] },
    { translation: [0, 1.5, 0], scale: [4, 3, 4] },
  ]);
  expect(await drop(page, "hall.glb", unmarked)).toMatch(/^Playing/);
  const { feet } = await play(page, 0.5);
  expect(feet.y).toBeCloseTo(0, 1);
  // Beside the block in the middle: not in it, on it or on the roof.
  expect(Math.max(Math.abs(feet.x), Math.abs(feet.z))).toBeGreaterThan(2.35);
  expect(Math.hypot(feet.x, feet.z)).toBeLessThan(4);
}, 240_000);
