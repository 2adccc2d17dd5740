import { expect, test } from "@jest/globals";
import { KHRTextureBasisu } from "@gltf-transform/extensions";
import { asGltf, boxes, compressed, io, textured } from "../../../packages/level/test/files.js";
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

/** Drops a file with any others, and returns the notice about it. The browser must not be left to open them. */
async function drop(page, name, bytes, { on = "#view", others = {} } = {}) {
  const files = Object.entries({ ...others, [name]: bytes }).map(([name, bytes]) => [name, [...bytes]]);
  const leftToBrowser = await page.locator(on).evaluate((target, files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of files) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    const options = { dataTransfer, bubbles: true, cancelable: true };
    return ["dragover", "drop"].filter((type) => target.dispatchEvent(new DragEvent(type, options)));
  }, files);
  expect(leftToBrowser).toEqual([]);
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
  await page.evaluate(() => void (window.before = window.game));
  expect(await drop(page, "words.glb", Buffer.from("Some words"), { on: "#code .cm-content" })).toMatch(/not a glTF/);
  expect(await drop(page, "half.glb", LEVEL.slice(0, 500))).toMatch(/cut short/);
  expect(await page.evaluate(() => window.before === window.game && !window.game.scene.isDisposed)).toBe(true);
  expect(problems).toEqual([]);

  expect(await page.evaluate(() => window.workspace.document.text)).toBe(draft);
}, 240_000);

test("a narrow window takes any file; a level that fails late leaves the drive and its recording going", async () => {
  const { page, problems } = await browser.openPlayground({
    viewport: { width: 420, height: 640 },
    deviceScaleFactor: 0.5,
    path: "?manual&level=vehicle",
  });
  const origins = new Set();
  page.on("request", (request) => origins.add(new URL(request.url()).origin));
  const ground = () =>
    boxes([
      { translation: [0, -0.5, 0], scale: [20, 1, 20] },
      { translation: [0, 0.15, 6], scale: [20, 0.3, 8] },
      { name: "spawn", children: [] },
    ]);

  // Walks to the car, and gets in.
  await play(page, 1.3, ["e", "w"]);
  await play(page, 1, ["e"]);
  expect(await drop(page, "early.glb", Buffer.from("Some words"))).toMatch(/not a glTF/);
  expect(await page.locator("body").getAttribute("class")).toBe("");
  expect(await drop(page, "notes.txt", Buffer.from("Some words"))).toMatch(/no camera asset/);

  await page.getByRole("button", { name: "Record", exact: true }).click();
  await play(page, 0.25, ["w"]);
  await page.evaluate(() => void (window.before = window.game));
  // Only Babylon's loader minds this.
  const late = await ground();
  late.getRoot().listMaterials()[0].setAlphaMode("FOGGY");
  const buffer = Buffer.from(await io.writeBinary(late));
  await page.locator("#own-level input").setInputFiles({ name: "late.glb", mimeType: "", buffer });
  await page.getByText(/"late.glb" could not be opened as a level. One of its materials/).waitFor();
  expect(problems.splice(0).join()).toContain("FOGGY");
  await play(page, 0.25, ["w"]);
  expect(await page.evaluate(() => [window.before === window.game, window.game.cameras.weight("chase")])).toEqual([
    true,
    1,
  ]);
  await page.getByRole("button", { name: /^Stop/ }).click();
  expect(await page.locator("#timeline").textContent()).toMatch(/0\.50? s/);
  await page.locator("#timeline").getByRole("button", { name: "Close" }).click();

  const png = await page.screenshot({ clip: { x: 0, y: 0, width: 4, height: 4 } });
  const { bytes, files } = await asGltf(compressed(textured(await ground(), "Maps/bricks.png", png), "Draco"));
  const others = { "level.bin": files["level.bin"], "bricks.png": png };
  expect(await drop(page, "alone.gltf", bytes)).toMatch(/"level.bin" is missing. Drop or pick them together/);
  expect(await drop(page, "draco.gltf", bytes, { others })).toBe('Playing "draco.gltf".');
  expect(await page.evaluate(() => window.game.scene.materials.some((each) => each.albedoTexture?.isReady()))).toBe(
    true,
  );

  const packed = compressed(textured(await ground(), "bricks.ktx2", [1, 2, 3], "image/ktx2"), "meshopt");
  packed.createExtension(KHRTextureBasisu).setRequired(true);
  expect(await drop(page, "packed.glb", await io.writeBinary(packed))).toMatch(/^Playing "packed.glb". .*KTX2/);
  await page.locator("#view canvas").first().focus();
  expect((await play(page, 1.5, ["w"])).feet.y).toBeCloseTo(0.3, 1);

  expect([...origins].filter((origin) => origin !== new URL(page.url()).origin)).toEqual([]);
  expect(problems).toEqual([]);
}, 240_000);
