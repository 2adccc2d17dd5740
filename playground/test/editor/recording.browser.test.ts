import { readFileSync } from "node:fs";
import { expect, test } from "@jest/globals";
import { readPixels, useBrowser } from "../../../test-support/browser/index.js";
import { play } from "../play.js";
import { EDITOR, textOf } from "./editing.js";

const browser = useBrowser();

const click = (page, name) => page.getByRole("button", { name, exact: true }).click();
const notice = (page, text) => page.locator("#notices").getByText(text).waitFor();
const scrub = (page, frame) => page.getByRole("slider", { name: "Frame" }).fill(String(frame));
const frameOf = async (page) => Number((await page.locator("#timeline .place").textContent()).split("frame ")[1]);
const open = (page, name, text) =>
  page.locator("#files input").setInputFiles({ name, mimeType: "application/json", buffer: Buffer.from(text) });
const edit = (page, from, to) =>
  page.evaluate(
    ([from, to]) => window.workspace.document.replace(window.workspace.document.text.replace(from, to)),
    [from, to],
  );

/** Where the camera and the character are while a frame is being drawn. */
const drawn = (page) =>
  page.evaluate(() => {
    const { game } = window;
    let seen;
    game.scene.onAfterDrawPhaseObservable.addOnce(() => {
      const feet = game.play.character.figure.root.getWorldMatrix().getTranslation();
      seen = { camera: game.scene.activeCamera.globalPosition.asArray(), feet: feet.asArray() };
    });
    game.step(0);
    return seen;
  });
const gap = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]));

async function expectDrawn(page, { camera, feet }) {
  const seen = await drawn(page);
  expect(gap(seen.camera, [camera.x, camera.y, camera.z])).toBeLessThan(1e-3);
  // The camera's target is the foot of the capsule, which hovers 2 cm over the figure's.
  expect(gap(seen.feet, [feet.x, feet.y, feet.z])).toBeLessThan(0.021);
}

async function largest(page) {
  await page.locator("#timeline[aria-busy=false] .largest").waitFor();
  return parseFloat((await page.locator("#timeline .largest").textContent()).replace("Largest", ""));
}

async function stop(page) {
  await page.getByRole("button", { name: /^Stop/ }).click();
  await page.locator("#timeline").waitFor();
}

test("a walk is recorded, scrubbed, saved, and opened in a new page, where bad files change nothing", async () => {
  const { page, problems } = await browser.openPlayground(EDITOR);
  await play(page, 0.5);
  await click(page, "Record");
  const early = await play(page, 1, ["KeyW"]);
  await page.evaluate(() => window.game.cameras.zoom(0.5));
  const late = await play(page, 2, ["KeyD"]);
  await stop(page);

  // A change of the view's size adds a frame of no time, so frames are found from the end.
  const last = Number(await page.getByRole("slider", { name: "Frame" }).getAttribute("max"));
  const panel = page.locator("camera-debugger");
  await scrub(page, last);
  await expectDrawn(page, late);
  await panel.getByText("recorded, 3.50 s").waitFor();
  expect(await panel.locator(".plots").textContent()).toContain("2.0 of 2.0 m");
  await scrub(page, last - 121);
  await click(page, "Next frame");
  await expectDrawn(page, early);
  await panel.getByText("recorded, 1.50 s").waitFor();
  expect(await panel.locator(".plots").textContent()).toContain("4.0 of 4.0 m");
  expect(await panel.locator(".surface").isVisible()).toBe(true);
  await click(page, "Debugger");
  expect(await panel.locator(".surface").isVisible()).toBe(false);
  await expectDrawn(page, early);
  expect(await panel.getByText("Layers").isVisible()).toBe(false);

  await page.keyboard.press("KeyP");
  await play(page, 0.5, ["KeyW"]);
  expect(await frameOf(page)).toBe(last - 90);
  await page.keyboard.press("Comma");
  await play(page, 0.5);
  expect(await frameOf(page)).toBe(last - 91);

  const [download] = await Promise.all([page.waitForEvent("download"), click(page, "Save recording")]);
  const saved = readFileSync(await download.path(), "utf8");
  await click(page, "Close");
  await expectDrawn(page, late);
  expect(await page.evaluate(() => window.game.play.character.figure.root.rotation.y)).toBeCloseTo(Math.PI / 2, 2);
  expect(await panel.count()).toBe(0);
  expect((await play(page, 0.5, ["KeyW"])).feet.z).toBeGreaterThan(late.feet.z + 1);
  await click(page, "Replay");
  expect(await frameOf(page)).toBe(0);
  expect(problems).toEqual([]);
  await browser.closePages();

  const { page: fresh, problems: freshProblems } = await browser.openPlayground(EDITOR);
  const draft = await textOf(fresh);
  await open(fresh, download.suggestedFilename(), saved);
  await scrub(fresh, last - 120);
  await expectDrawn(fresh, early);
  expect(await fresh.locator("#timeline .note").isVisible()).toBe(false);

  const recording = JSON.parse(saved);
  expect(recording.version).toBe(2);
  expect(recording.playground).toEqual({ scene: "Basic example", editedAssets: [0] });
  const changed = (change) => JSON.stringify({ ...recording, ...change });
  const badCall = { numbers: "?", commands: [["reload", 1, 99]] };
  for (const [text, message] of [
    [saved.slice(0, 5000), "damaged or cut short"],
    [changed({ frames: [recording.frames[0], badCall] }), "damaged at frames[1].dt"],
    [changed({ version: 3 }), "version 3 is newer"],
    [changed({ frames: [] }), "has no frames"],
  ]) {
    await open(fresh, "bad.json", text);
    await notice(fresh, message);
    expect(await frameOf(fresh)).toBe(last - 120);
  }

  const scene = "<img src=x onerror=alert(1)>";
  await open(fresh, "scene.json", changed({ playground: { scene, editedAssets: [0] } }));
  await fresh.getByText(`Recorded in another scene, "${scene}"`).waitFor();
  await open(fresh, "game.json", changed({ playground: undefined }));
  await fresh.getByText("Recorded in another game").waitFor();
  await fresh.evaluate(() => window.workspace.start(window.game.level));
  await scrub(fresh, last);
  await expectDrawn(fresh, late);
  expect(await textOf(fresh)).toBe(draft);
  expect(freshProblems).toEqual([]);

  // A longer arm casts to another place, from the first frame on.
  await open(fresh, "longer.json", changed({ assets: [recording.assets[0].replace('"length": 4', '"length": 5')] }));
  await fresh.locator("#timeline .note").getByText("The replay diverged at frame 0,").waitFor();
  await open(fresh, "old.json", readFileSync(new URL("../../../fixtures/v1/recording.json", import.meta.url)));
  await notice(fresh, 'Opened the recording "old.json"');
  expect(await fresh.locator("#timeline .note").textContent()).not.toMatch(/diverged|strays/);
  expect(freshProblems).toEqual([expect.stringContaining("diverged at frame 0")]);
}, 120_000);

test("a comparison meets the same walls, and follows each valid edit", async () => {
  const { page, problems } = await browser.openPlayground(EDITOR);
  await edit(page, /\{ "of".*\}(?=, 0\])/, "1.5");
  await edit(page, '{ "type": "Avoid" },', "");
  await play(page, 1);
  await click(page, "Record");
  await play(page, 0.5, ["KeyW"]);
  const atWall = await play(page, 2, ["KeyS"]);
  expect(atWall.arm).toBeLessThan(2);
  await stop(page);

  await click(page, "Compare");
  expect(await largest(page)).toBe(0);

  await edit(page, '"60 +', '"90 +');
  await scrub(page, 10);
  await largest(page);
  expect(await page.locator("#timeline .apart").textContent()).toBe("30.0° fov apart");
  await edit(page, '"90 +', '"60 +');

  // In the open, both cameras are on one line from one pivot. At the wall, it stops both in one place.
  await edit(page, '"length": 4', '"length": 2.5');
  expect(await largest(page)).toBeCloseTo(1.5, 3);
  await page.getByRole("slider", { name: "Frame" }).press("End");
  expect(parseFloat(await page.locator("#timeline .apart").textContent())).toBeLessThan(0.005);

  await edit(page, '"length": 2.5', '"length": 3');
  await edit(page, '"Lag"', '"Lga"');
  expect(await largest(page)).toBeCloseTo(1, 3);
  await page.locator("#timeline .largest").click();
  const recorded = await drawn(page);
  await click(page, "Edited");
  const edited = await drawn(page);
  expect(gap(recorded.camera, edited.camera)).toBeCloseTo(1, 3);
  expect(edited.feet).toEqual(recorded.feet);
  expect(await page.locator(".path-map polyline").count()).toBe(2);

  await click(page, "Compare");
  expect(await drawn(page)).toEqual(recorded);
  expect(problems).toEqual([]);
}, 120_000);

test("a comparison leaves alone a context that runs another asset, and a resized view is drawn again", async () => {
  const { page, problems } = await browser.openPlayground({ ...EDITOR, path: "?manual&level=vehicle" });
  await page.setViewportSize({ width: 1040, height: 640 });
  await page.waitForFunction(() => window.game.canvas.width === window.game.canvas.clientWidth);
  const view = await page.locator("#view").boundingBox();
  const [sky] = await readPixels(page, [[view.width / 2, view.y + 5]]);
  expect(sky[2]).toBeGreaterThan(120);

  await click(page, "Record");
  await play(page, 1, ["KeyS"]);
  await stop(page);
  await click(page, "Compare");
  expect(await largest(page)).toBe(0);
  expect(problems).toEqual([]);
}, 120_000);

test("a drive is replayed with the hero in the car, in a game where nobody has got in", async () => {
  const { page, problems } = await browser.openPlayground({ ...EDITOR, path: "?manual&level=vehicle" });
  const carOnScreen = () =>
    page.evaluate(() => {
      const { game } = window;
      let seen;
      game.scene.onAfterDrawPhaseObservable.addOnce(() => {
        seen = game.scene.getTransformNodeByName("car").getWorldMatrix().getTranslation().asArray();
      });
      game.step(0);
      return seen;
    });
  const parked = await carOnScreen();
  await click(page, "Record");
  const walked = await play(page, 1.3, ["w"]);
  await play(page, 0.5, ["e"]);
  await play(page, 1.5, ["w"]);
  const [car, driver] = [await carOnScreen(), await drawn(page)];
  expect(gap(car, parked)).toBeGreaterThan(3);
  await stop(page);
  await page.evaluate(() => window.workspace.start(window.game.level));

  await page.getByRole("slider", { name: "Frame" }).press("End");
  expect(gap(await carOnScreen(), car)).toBeLessThan(1e-3);
  // The body's lean on its springs is not recorded.
  expect(gap((await drawn(page)).feet, driver.feet)).toBeLessThan(0.1);
  // Two seconds, and the two frames of no time in which the places were read.
  await scrub(page, (await frameOf(page)) - 122);
  await expectDrawn(page, walked);
  await click(page, "Close");
  expect(gap(await carOnScreen(), parked)).toBeLessThan(0.1);
  expect(gap((await drawn(page)).feet, [-2, 0, -60])).toBeLessThan(0.1);
  expect(problems).toEqual([]);
});
