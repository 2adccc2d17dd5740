import { describe, expect, test } from "@jest/globals";
import { halves, useInputPages } from "./inputPage.js";

const open = useInputPages();
const isLocked = (page) => page.evaluate(() => !!document.pointerLockElement);
const untilLocked = (page, wanted = true) => page.waitForFunction((is) => !!document.pointerLockElement === is, wanted);

async function press(page, x = 100, y = 100) {
  await page.mouse.move(x, y);
  await page.mouse.down();
}

describe("dragging", () => {
  test.each([30, 240])("100 pixels turn 20 degrees at %i Hz, and single pixels out and back cancel", async (rate) => {
    const { page, expectViews } = await open();
    await press(page);
    for (const x of [125, 150, 175, 200, 201, 202, 203, 202, 201, 200]) {
      await page.mouse.move(x, 100);
      await page.evaluate((dt) => window.fixture.step(dt), 1 / rate);
    }
    await expectViews(20, 0, 4);
    await page.mouse.move(200, 50);
    await expectViews(20, -10, 4);
    const height = await page.evaluate(() => window.fixture.systems[0].camera.position.y);
    expect(height).toBeCloseTo(-4 * Math.sin(Math.PI / 18));
  });

  test("a click does not make the scene pick, while the game's own observers still get their picks", async () => {
    const { page, settle } = await open();
    await page.evaluate(() => {
      const { scene, start, systems } = window.fixture;
      start();
      systems[1].dispose();
      window.picks = 0;
      scene.pick = () => (window.picks++, null);
    });
    await settle(); // Babylon removes observers on a timer.
    await page.mouse.click(100, 100);
    expect(await page.evaluate(() => window.picks)).toBe(0);
    await page.evaluate(() => void window.fixture.scene.onPointerObservable.add(() => {}));
    await press(page);
    expect(await page.evaluate(() => window.picks)).toBe(1);
  });

  test("movement adds nothing after a cancel, lost capture or blur", async () => {
    const { page, expectViews } = await open();
    const endings = [
      () =>
        window.fixture.canvas.dispatchEvent(new PointerEvent("pointercancel", { pointerId: 1, pointerType: "mouse" })),
      () => window.fixture.canvas.releasePointerCapture(1),
      () => window.fixture.canvas.blur(),
      () => window.dispatchEvent(new Event("blur")),
    ];
    for (const [index, end] of endings.entries()) {
      await press(page);
      await page.mouse.move(150, 100);
      await page.evaluate(end);
      await page.mouse.move(300, 200);
      await page.mouse.up();
      await expectViews(10 * (index + 1), 0, 4);
    }
  });
});

describe("zooming", () => {
  test("wheel steps add up in every unit, and the page stays put unless the pointer is turned off", async () => {
    const { page, set, expectViews } = await open();
    await page.mouse.move(100, 100);
    await page.mouse.wheel(30, 100);
    await expectViews(0, 0, 4 * Math.exp(0.1));
    for (let step = 0; step < 10; step++) await page.mouse.wheel(0, -10);
    await expectViews(0, 0, 4);
    // Chromium itself only sends pixels.
    await page.evaluate(() => {
      for (const unit of [
        { deltaMode: 1, deltaY: 3 },
        { deltaMode: 2, deltaY: 1 },
      ]) {
        window.fixture.canvas.dispatchEvent(new WheelEvent("wheel", { clientX: 100, clientY: 100, ...unit }));
      }
    });
    await page.mouse.wheel(0, 100);
    await expectViews(0, 0, 4 * Math.exp(0.6));
    expect(await page.evaluate(() => scrollY)).toBe(0);
    await set({ pointer: false });
    await page.mouse.wheel(0, 100);
    await page.waitForFunction(() => scrollY > 0);
    await expectViews(0, 0, 4 * Math.exp(0.6));
  });

  test("a trackpad pinch to twice the size halves the arm, and Ctrl with a real wheel is one notch", async () => {
    const { page, cdp, expectViews } = await open();
    await cdp.send("Input.synthesizePinchGesture", { x: 240, y: 135, scaleFactor: 2, gestureSourceType: "mouse" });
    await expectViews(0, 0, 2);
    await page.mouse.move(100, 100);
    await page.keyboard.down("Control");
    await page.mouse.wheel(0, 100);
    await expectViews(0, 0, 2 * Math.exp(0.1));
    expect(await page.evaluate(() => visualViewport.scale)).toBe(1);
  });

  test.each([
    ["zoom on a trackpad", false, 2],
    ["are left to the fingers on a touch screen", true, 4],
  ])("Safari's gesture events %s", async (_, hasTouch, length) => {
    const { page, expectViews } = await open({ hasTouch });
    await page.evaluate(() => {
      for (const scale of [1, 1.1, 1.25, 1, 1.6]) {
        const event = new Event(scale === 1 ? "gesturestart" : "gesturechange");
        window.fixture.canvas.dispatchEvent(Object.assign(event, { scale, clientX: 100, clientY: 100 }));
      }
    });
    await expectViews(0, 0, length);
  });
});

describe("pointer lock", () => {
  const input = { pointerLock: true };

  async function openLocked(systems = [{ input }], x = 100) {
    const opened = await open({ systems });
    await press(opened.page, x);
    await untilLocked(opened.page);
    return opened;
  }

  test("a click locks, and the mouse looks alike with and without a button", async () => {
    const { page, expectViews } = await openLocked();
    await page.mouse.move(200, 100);
    await expectViews(20, 0, 4);
    await page.mouse.up();
    await page.mouse.move(300, 150);
    await expectViews(40, 10, 4);
    await page.evaluate(() => document.exitPointerLock());
    await untilLocked(page, false);
    await page.mouse.move(100, 100);
    await expectViews(40, 10, 4);
  });

  test("a lone leap is dropped, and a flick is kept whole", async () => {
    const { page, expectViews } = await openLocked();
    let x = 100;
    for (const step of [5, 5, -400, 5, 5]) await page.mouse.move((x += step), 100);
    await expectViews(4, 0, 4);
    for (const step of [300, 280, 20]) await page.mouse.move((x += step), 100);
    await expectViews(124, 0, 4);
  });

  test("a move made during one long frame is not taken for a leap", async () => {
    const { page, cdp, expectViews } = await openLocked();
    await page.mouse.up();
    await page.evaluate(() => {
      window.largest = 0;
      addEventListener("pointermove", (event) => (window.largest = Math.max(window.largest, event.movementX)));
      setTimeout(() => {
        for (const end = performance.now() + 1000; performance.now() < end;);
      });
    });
    const moves = Array.from({ length: 20 }, (_, index) => ({ type: "mouseMoved", x: 130 + 30 * index, y: 100 }));
    await Promise.all(moves.map((move) => cdp.send("Input.dispatchMouseEvent", move)));
    await expectViews(120, 0, 4);
    expect(await page.evaluate(() => window.largest)).toBeGreaterThan(250);
  });

  test.each([
    ["turning it off", () => (window.fixture.systems[0].input.pointerLock = false)],
    ["disabling the system", () => (window.fixture.systems[0].enabled = false)],
    ["disposing", () => window.fixture.systems[0].dispose()],
  ])("%s releases the lock", async (_, stop) => {
    const { page } = await openLocked();
    await page.evaluate(stop);
    await page.evaluate(() => window.fixture.scene.activeCamera && window.fixture.step());
    await untilLocked(page, false);
    expect(await isLocked(page)).toBe(false);
  });

  test("when the browser refuses, nothing is uncaught and dragging works", async () => {
    const { page, expectViews } = await open({ systems: [{ input }] });
    await page.evaluate(() => {
      // The browser's own refusal, of an element that is not in the page.
      const { canvas } = window.fixture;
      canvas.requestPointerLock = () => document.createElement("div").requestPointerLock();
    });
    await press(page);
    await page.mouse.move(200, 100);
    await expectViews(20, 0, 4);
    expect(await isLocked(page)).toBe(false);
  });

  test("the game's own lock looks too, even from over a view that takes no mouse, and outlives the system", async () => {
    const { page, settle, expectViews } = await open({
      systems: [{ ...halves[0], input: { pointer: false } }, halves[1]],
    });
    await page.mouse.click(100, 100);
    await page.evaluate(() => window.fixture.canvas.requestPointerLock());
    await page.mouse.move(200, 100);
    await expectViews(0, 0, 4, 20, 0, 4);
    await page.evaluate(() => window.fixture.systems.forEach((system) => system.dispose()));
    await settle();
    expect(await isLocked(page)).toBe(true);
  });

  test("in split screen the view that was clicked keeps the mouse", async () => {
    const { page, expectViews } = await openLocked(
      halves.map((half) => ({ ...half, input })),
      300,
    );
    await page.mouse.move(200, 100);
    await page.mouse.move(100, 100);
    await expectViews(0, 0, 4, -40, 0, 4);
  });
});
