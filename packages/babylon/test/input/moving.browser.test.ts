import { expect, test } from "@jest/globals";
import { halves, useInputPages } from "./inputPage.js";

const openPage = useInputPages();
const near = (value) =>
  Array.isArray(value) ? value.map(near) : typeof value === "number" ? expect.closeTo(value, 4) : value;
const STILL = { look: [0, 0], zoom: 1, move: [0, 0, 0], drag: [0, 0] };

/** The page is 480 by 270. `expectInput` draws a frame, and checks what each view got. What it does not name must be still. */
async function open(views, options = {}) {
  const opened = await openPage({ systems: [], ...options });
  const { page, settle } = opened;
  await page.evaluate((views) => views.forEach(window.fixture.watch), views);
  const expectInput = async (...expected) => {
    await settle();
    const nearAll = (input) => Object.entries({ ...STILL, ...input }).map(([key, value]) => [key, near(value)]);
    const inputs = await page.evaluate(() => window.fixture.inputs());
    expect(inputs).toMatchObject(expected.map((input) => Object.fromEntries(nearAll(input))));
  };
  return { ...opened, mouse: page.mouse, keyboard: page.keyboard, expectInput };
}

test("each button looks, drags the ground or does nothing, and only a taken right button loses its menu", async () => {
  const { page, cdp, mouse, set, expectInput } = await open([{}]);
  await page.evaluate(() => {
    window.fixture.scene.getEngine().disableContextMenu = false;
    addEventListener("contextmenu", (event) => {
      window.hasMenu = !event.defaultPrevented;
      event.preventDefault();
    });
  });
  const drag = async (button) => {
    await mouse.move(240, 135);
    await mouse.down({ button });
    await mouse.move(300, 108, { steps: 2 });
    await mouse.up({ button });
    await mouse.move(120, 135);
  };
  const hasMenu = () => page.evaluate(() => window.hasMenu);
  const looked = { look: [12, -5.4], device: "mouse" };

  await drag("right");
  await expectInput({ ...looked, cursor: null });
  expect(await hasMenu()).toBe(true);

  await set({ lookButtons: ["right"], panButtons: ["left"] });
  await drag("right");
  await expectInput({ ...looked, cursor: [-0.5, 0] });
  expect(await hasMenu()).toBe(false);
  await drag("middle");
  await expectInput({});
  // The drag ends where it was released, though the mouse went on within the frame.
  await drag("left");
  await expectInput({ drag: [0.25, 0.2], cursor: [0.25, 0.2] });
  await expectInput({ cursor: [-0.5, 0] });

  await set({ lookButtons: ["middle"] });
  await drag("right");
  await expectInput({});
  expect(await hasMenu()).toBe(true);

  // A second button takes over from the first, and hands back.
  await mouse.down({ button: "middle" });
  await mouse.move(130, 135);
  await mouse.down();
  await mouse.move(190, 135);
  await mouse.up();
  // Playwright would now name no button, which Chromium takes for a release.
  await cdp.send("Input.dispatchMouseEvent", { type: "mouseMoved", button: "middle", buttons: 4, x: 200, y: 135 });
  await cdp.send("Input.dispatchMouseEvent", { type: "mouseReleased", button: "middle", x: 200, y: 135 });
  await expectInput({ look: [4, 0], drag: [0.25, 0] });
});

test("a click or a tap that slips moves no ground, and a slow drag loses none", async () => {
  const { mouse, touch, expectInput } = await open([{ wishes: { panButtons: ["left"] } }], { hasTouch: true });
  await mouse.move(240, 135);
  await mouse.down();
  await mouse.move(243, 133, { steps: 2 });
  await mouse.up();
  await touch("touchStart", { 0: [100, 100] });
  await touch("touchMove", { 0: [97, 100] });
  await touch("touchEnd");
  await expectInput({});

  await mouse.move(240, 135);
  await mouse.down();
  await mouse.move(246, 135, { steps: 6 });
  await expectInput({ drag: [6 / 240, 0] });
  await mouse.move(241, 135, { steps: 5 });
  await expectInput({ drag: [-5 / 240, 0] });
});

test("the cursor and a drag are exact in a viewport with bars, on a scaled canvas and a dense screen", async () => {
  const view = { ...halves[1], wishes: { panButtons: ["left"] }, aspectRatio: 2 };
  const { page, cdp, mouse, expectInput } = await open([view], { deviceScaleFactor: 1.5 });
  await page.evaluate(() => {
    window.fixture.canvas.style.cssText = "transform-origin: 0 0; transform: translate(40px, 20px) scale(0.5)";
  });
  // The picture is now 120 by 60 pixels, about (220, 87.5).
  const at = (x, y) => [(x - 220) / 60, (87.5 - y) / 30];
  await expectInput({ cursor: null });
  // The wheel is sent in the screen's own pixels.
  await cdp.send("Input.dispatchMouseEvent", { type: "mouseWheel", x: 250, y: 80, deltaX: 0, deltaY: 150 });
  await expectInput({ cursor: at(250, 80), zoom: Math.exp(0.1) });
  await mouse.move(190.5, 100.5);
  await mouse.wheel(0, -150);
  await expectInput({ cursor: at(190.5, 100.5), zoom: Math.exp(-0.1) });
  await expectInput({ cursor: at(190.5, 100.5) });

  await mouse.down();
  await mouse.move(100.5, 70.5);
  await expectInput({ cursor: at(100.5, 70.5), drag: [-1.5, 1] });
  await expectInput({ cursor: at(100.5, 70.5) });
  await cdp.send("Input.dispatchMouseEvent", { type: "mouseReleased", button: "left", x: 106.5, y: 70.5 });
  await expectInput({ cursor: at(106.5, 70.5), drag: [0.1, 0] });
  await expectInput({ cursor: null });
});

test("an edge moves its own view, but not with a button held, under a control, without focus or when locked", async () => {
  const { page, mouse, set, expectInput } = await open(halves.map((half) => ({ ...half, wishes: { edges: 12 } })));
  await mouse.move(227, 135);
  await expectInput({}, {});
  await mouse.move(229, 259);
  await expectInput({ move: [1, 0, -1] }, { cursor: null });
  await mouse.move(245, 5);
  await expectInput({ cursor: null }, { move: [-1, 0, 1] });
  await mouse.down();
  await expectInput({}, {});
  await mouse.up();
  await expectInput({}, { move: [-1, 0, 1] });

  await mouse.move(5, 100);
  await expectInput({ move: [-1, 0, 0] }, {});
  await page.evaluate(() => window.fixture.addControl.DOM());
  await mouse.move(5, 40);
  await expectInput({ cursor: null }, {});

  // Playwright makes every page believe that it has the focus.
  await mouse.move(5, 100);
  await page.evaluate(() => void (document.hasFocus = () => false));
  await expectInput({}, {});
  await page.evaluate(() => delete document.hasFocus);
  await set({ pointerLock: true, sensitivity: [0, 0] });
  await mouse.down();
  await mouse.up();
  await page.waitForFunction(() => document.pointerLockElement);
  await expectInput({ cursor: null }, {});
});

test("keys move the first view that wants them, and rest for a field, a shortcut and a blur", async () => {
  const views = halves.map((half) => ({ ...half, wishes: { keys: true } }));
  const { page, keyboard, set, expectInput } = await open(views);
  for (const key of ["KeyW", "ArrowUp", "KeyA", "KeyE"]) await keyboard.down(key);
  await expectInput({ move: [-1, 1, 1] }, {});
  for (const key of ["KeyW", "KeyE"]) await keyboard.up(key);
  for (const key of ["KeyD", "KeyQ"]) await keyboard.down(key);
  await expectInput({ move: [0, -1, 1] }, {});
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  await expectInput({}, {});

  await set({ keys: false });
  await keyboard.down("ArrowDown");
  await expectInput({}, { move: [0, 0, -1] });
  expect(await page.evaluate(() => scrollY)).toBe(0);
  for (const modifier of ["Control", "Meta"]) {
    await keyboard.down(modifier);
    await keyboard.down("ArrowRight");
    await expectInput({}, {});
    await keyboard.up(modifier);
  }

  // A field in a shadow root, which keeps releases to itself.
  await keyboard.down("KeyS");
  await page.evaluate(() => {
    const root = document.body.appendChild(document.createElement("div")).attachShadow({ mode: "open" });
    window.field = root.appendChild(document.createElement("input"));
    window.field.onkeyup = (event) => event.stopPropagation();
    window.field.focus({ preventScroll: true });
  });
  await keyboard.up("KeyS");
  await expectInput({}, {});
  await keyboard.down("KeyD");
  await expectInput({}, {});
  expect(await page.evaluate(() => window.field.value)).toBe("d");

  // A slider keeps only the arrows.
  await page.evaluate(() => (window.field.type = "range"));
  await keyboard.down("ArrowUp");
  await keyboard.down("KeyA");
  await expectInput({}, { move: [-1, 0, 0] });
});

test("one finger drags the ground, and two drag, pinch and twist about their midpoint, with no jump between", async () => {
  const wishes = { panButtons: ["left"], lookButtons: ["right"], edges: 200 };
  const { touch, set, expectInput } = await open([{ wishes }], { hasTouch: true });
  const by = (x, y) => [x / 240, -y / 135];
  const at = (x, y) => by(x - 240, y - 135);
  await touch("touchStart", { 0: [100, 100] });
  await touch("touchMove", { 0: [160, 120] });
  await expectInput({ drag: by(60, 20), cursor: at(160, 120), device: "touch" });
  await touch("touchStart", { 0: [160, 120], 1: [220, 120] });
  await expectInput({});
  // Twice the span, and a quarter turn clockwise, which the ground follows if the camera turns left.
  await touch("touchMove", { 0: [210, 70], 1: [210, 190] });
  await expectInput({ drag: by(20, 10), cursor: at(210, 130), zoom: 0.5, look: [-90, 0] });
  await touch("touchStart", { 0: [210, 70], 1: [210, 190], 2: [400, 50] });
  await touch("touchMove", { 0: [210, 70], 1: [210, 190], 2: [440, 90] });
  await touch("touchEnd", { 2: [440, 90] });
  await expectInput({ cursor: at(210, 130) });
  await touch("touchEnd", { 0: [210, 70] });
  await touch("touchMove", { 1: [250, 200] });
  await touch("touchEnd");
  await expectInput({ drag: by(40, 10), cursor: at(250, 200) });
  await expectInput({ cursor: null });

  // With no pan, a finger looks whatever the buttons are, and a pinch only zooms, about its midpoint.
  await set({ panButtons: [] });
  await touch("touchStart", { 0: [100, 100] });
  await touch("touchMove", { 0: [150, 100] });
  await expectInput({ look: [10, 0], cursor: null });
  await touch("touchStart", { 0: [150, 100], 1: [200, 100] });
  await touch("touchMove", { 0: [150, 100], 1: [150, 200] });
  await expectInput({ zoom: 0.5, cursor: at(150, 150) });
});
