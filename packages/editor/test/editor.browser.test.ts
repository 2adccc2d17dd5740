import { expect, test } from "@jest/globals";
import { useBrowser } from "../../../test-support/browser/index.js";

const browser = useBrowser();
const FOLLOW = `{
  // Behind the hero.
  "parameters": { "lift": 0 },
  "rigs": { "follow": { "nodes": [{ "type": "BoomArm", "length": 4, "pitch": 0 }, { "type": "Hoist", "height": "lift" }] } }
}`;
const MAP = { rigs: { "<i>map</i>": { nodes: [{ type: "BoomArm", length: 9, pitch: 0 }] } } };

async function open(isLean) {
  const viewport = { width: 800, height: 560 };
  const { page, problems } = await browser.openFixture(new URL("editor.fixture.ts", import.meta.url), { viewport });
  await page.evaluate((isLean) => fixture.start(isLean), isLean);
  const role = (kind, name) => page.getByRole(kind, { name, exact: true });
  return {
    page,
    problems,
    role,
    press: (name, kind = "button") => role(kind, name).click(),
    expectCamera: async (...position) =>
      expect(await page.evaluate(() => step())).toEqual(position.map((value) => expect.closeTo(value, 4))),
    setNumber: async (name, value) => {
      await role("spinbutton", name).fill(String(value));
      await page.keyboard.press("Enter");
    },
  };
}

test("it edits a lean game's contexts as they come and go, with the game's own types", async () => {
  const { page, problems, role, press, expectCamera, setNumber } = await open(true);
  const picker = role("combobox", "Context");
  const choices = () => picker.locator("option").allTextContents();
  const text = async () => (await page.locator(".cm-line").allTextContents()).join("\n");
  await page.evaluate(() => void fixture.showEditor(cameras));
  expect(await choices()).toEqual(["No context yet"]);

  await page.evaluate((text) => void (window.twins = [0, 1].map(() => cameras.push(text, { target: hero }))), FOLLOW);
  await expectCamera(0, 0, -4);
  await setNumber("length", 6);
  await expectCamera(0, 0, -6);
  const lengths = () => twins.map(({ asset }) => asset.toJSON().rigs.follow.nodes[0].length);
  expect(await page.evaluate(lengths)).toEqual([6, 6]);

  await page.locator(".graph-node", { hasText: "Hoist" }).click();
  expect(await page.locator("#form .about").textContent()).toContain("Lifts the <b>camera</b>.");
  await press("+ Node");
  expect(await page.locator(".graph-options b").allTextContents()).toEqual(["BoomArm", "Hoist"]);
  await page.keyboard.press("Escape");

  await page.evaluate((map) => {
    window.map = cameras.push(map, { target: hero, blend: { duration: 0 } });
    for (const twin of twins) twin.remove();
  }, MAP);
  await expectCamera(0, 0, -9);
  expect(await choices()).toEqual(["1: <i>map</i>", "Not running: follow (edited)"]);
  await picker.selectOption({ index: 0 });
  await press("Text", "tab");
  expect(await text()).toContain('\n      "nodes": [\n        { "type": "BoomArm", "length": 9, "pitch": 0 }\n');
  await page.locator(".cm-line", { hasText: '"nodes"' }).click();
  await page.keyboard.press("End");
  await page.keyboard.type("Hoi");
  await page.locator(".cm-completionLabel", { hasText: "Hoist" }).waitFor();
  await page.keyboard.press("Escape");
  await press("Reset");

  // The game pushes its own text again, and gets the edited one in the very first frame.
  await page.evaluate((text) => void cameras.push(text, { target: hero, blend: { duration: 0 } }), FOLLOW);
  await expectCamera(0, 0, -6);
  await picker.selectOption({ index: 0 });
  expect(await text()).toBe(FOLLOW.replace("4", "6"));
  await press("Undo");
  await expectCamera(0, 0, -4);

  await page.evaluate(() => (delete window.showSaveFilePicker, 0));
  const [download] = await Promise.all([page.waitForEvent("download"), press("Save")]);
  expect(download.suggestedFilename()).toBe("camera.json");
  expect(problems).toEqual([]);
});

test("it pins, records and replays, and dispose leaves no trace", async () => {
  const { page, problems, role, press, expectCamera, setNumber } = await open(true);
  const session = await page.context().newCDPSession(page);
  const listeners = async (expression) => {
    const { result } = await session.send("Runtime.evaluate", { expression });
    const found = await session.send("DOMDebugger.getEventListeners", { objectId: result.objectId });
    return found.listeners.map(({ type }) => type).sort();
  };
  const traces = async () => [
    await page.evaluate(() => fixture.traces()),
    await page.evaluate(() => Object.keys(player)),
    await Promise.all(["window", "document", "engine.getRenderingCanvas()"].map(listeners)),
  ];
  await page.evaluate((text) => {
    Object.assign(window, { player: cameras.push(text, { target: hero }), editor: null });
    step();
  }, FOLLOW);
  // Playwright adds listeners of its own when it first looks for an element.
  await page.locator("canvas").hover();
  const before = await traces();
  await page.evaluate(() => void (editor = fixture.showEditor(cameras)));
  await expect(page.evaluate(() => fixture.showEditor(cameras))).rejects.toThrow("already has an editor");

  await press("Parameters", "tab");
  await setNumber("lift", 2);
  await page.evaluate(() => player.set("lift", 0.5));
  await expectCamera(0, 2, -4);

  await press("Record");
  await page.evaluate(() => [1, 2, 3].forEach((x) => ((hero.position.x = x), step())));
  await page.getByRole("button", { name: /^Stop/ }).click();
  await role("slider", "Frame").fill("1");
  const drawnFrom = () => {
    let position;
    scene.onAfterCameraRenderObservable.addOnce((camera) => (position = camera.position.asArray()));
    step();
    return position;
  };
  expect(await page.evaluate(drawnFrom)).toEqual([2, 2, -4].map((value) => expect.closeTo(value, 4)));
  await press("Selection", "tab");
  await setNumber("length", 7);
  await press("Compare");
  await role("button", "Largest 3.000 m").waitFor();

  await page.evaluate(() => editor.dispose());
  await expectCamera(3, 0.5, -7);
  expect(await traces()).toEqual(before);
  expect(problems).toEqual([]);
});

test("it keeps its input from the game, leaves the game's alone, and folds and resizes", async () => {
  const { page, problems, role, press } = await open(false);
  await page.evaluate((map) => {
    cameras.push(map, { target: hero });
    window.editor = fixture.showEditor(cameras);
    window.heard = [];
    for (const type of ["keydown", "keyup", "wheel", "pointerdown", "pointerup", "mousedown", "click"]) {
      addEventListener(type, (event) =>
        heard.push(`${type} ${event.key ?? ""}${event.defaultPrevented ? " taken" : ""}`),
      );
    }
    scene.onKeyboardObservable.add(({ event }) => heard.push(`Babylon ${event.type}`));
  }, MAP);
  const heard = () => page.evaluate(() => heard.splice(0));
  const dock = role("complementary", "Camera editor");

  await page.mouse.click(100, 100);
  await heard();
  await page.keyboard.down("w");
  await role("heading", "Cameras").click();
  await page.keyboard.up("w");
  expect((await heard()).filter((entry) => !entry.startsWith("Babylon"))).toEqual(["keydown w", "keyup w"]);

  await page.keyboard.press("a");
  await page.mouse.wheel(0, 100);
  await press("Text", "tab");
  await page.locator(".cm-content").click();
  await page.keyboard.type("  ");
  const edge = await role("separator", "Width of the editor").boundingBox();
  await page.mouse.move(edge.x + 2, 300);
  await page.mouse.down();
  await page.mouse.move(250, 300);
  await page.mouse.up();
  expect((await dock.boundingBox()).width).toBe(550);
  await press("Fold the editor away");
  expect(await heard()).toEqual([]);

  expect([await dock.isVisible(), await page.evaluate(() => editor.folded)]).toEqual([false, true]);
  await page.keyboard.press("Control+z");
  expect(await heard()).toEqual(expect.arrayContaining(["keydown z", "Babylon keydown"]));
  await press("Cameras");
  expect(await role("combobox", "Context").textContent()).toContain("(edited)");

  await page.evaluate(() => cameras.dispose());
  expect(await page.locator("camera-editor").count()).toBe(0);
  expect(problems).toEqual([]);
});
