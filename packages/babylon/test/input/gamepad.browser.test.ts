import { expect, test } from "@jest/globals";
import { halves, useInputPages } from "./inputPage.js";

const open = useInputPages();
const pad = (x, y, mapping = "standard") => ({ connected: true, mapping, axes: [1, 1, x, y] });

/** Holds the sticks for some frames, and checks how far each view turned in yaw and pitch. */
async function expectTurn(page, pads, expected, { frames = 10, dt = 0.05 } = {}) {
  const turned = await page.evaluate(
    ({ pads, frames, dt }) => {
      const { systems, views } = window.fixture;
      const before = views(0);
      navigator.getGamepads = () => pads;
      for (let frame = 0; frame < frames; frame++) systems.forEach((system) => system.update(dt));
      return views(0).flatMap((value, index) => (index % 3 === 2 ? [] : ((value - before[index] + 450) % 360) - 90));
    },
    { pads, frames, dt },
  );
  expect(turned).toEqual(expected.map((value) => expect.closeTo(value, 3)));
}

test("a full stick turns 180 degrees a second at any frame rate or time scale, and nothing once unplugged", async () => {
  const { page } = await open();
  for (const rate of [10, 30, 240]) await expectTurn(page, [pad(1, 0)], [180, 0], { frames: rate, dt: 1 / rate });
  await page.evaluate(() => (window.fixture.systems[0].timeScale = 0.1));
  await expectTurn(page, [pad(1, 0)], [90, 0]);
  await expectTurn(page, [null], [0, 0]);
  await expectTurn(page, [{ ...pad(1, 0), connected: false }], [0, 0]);
});

test("the dead zone is round, speed rises from its edge, and a corner is no faster than a side", async () => {
  const { page } = await open();
  await expectTurn(page, [pad(0.1, 0.1)], [0, 0]);
  await expectTurn(page, [pad(0.575 * 0.8, 0.575 * -0.6)], [45 * 0.8, 45 * -0.6]);
  await expectTurn(page, [pad(1, 1)], [90 * Math.SQRT1_2, 90 * Math.SQRT1_2]);
});

test("a stall counts as a tenth of a second", async () => {
  const { page } = await open();
  await expectTurn(page, [pad(1, 0)], [18, 0], { frames: 1, dt: 5 });
});

test("settings apply at once", async () => {
  const { page, set } = await open();
  await set({ stickSpeed: 100, deadZone: 0.5, invertX: true, invertY: true, pointer: false });
  await expectTurn(page, [pad(0.6, 0.45)], [-20, -15]);
  for (const values of [{ deadZone: 1 }, { deadZone: 0, gamepad: false }, { gamepad: "any", enabled: false }]) {
    await set(values);
    await expectTurn(page, [pad(1, 0)], [0, 0]);
  }
});

test("a view follows its own pad, or the most tilted of those with a known layout", async () => {
  const { page } = await open({ systems: [halves[0], { ...halves[1], input: { gamepad: 1 } }] });
  const broken = [pad(NaN, 0), { ...pad(0, 0), axes: [] }];
  await expectTurn(page, [pad(0.2, 0), pad(-1, 0, ""), null, pad(0.575, 0), ...broken], [45, 0, -90, 0]);
});

test("a page that forbids gamepads is asked once, and goes on", async () => {
  const { page } = await open();
  const calls = await page.evaluate(() => {
    let calls = 0;
    navigator.getGamepads = () => {
      calls++;
      throw new DOMException("Disallowed by permissions policy.", "SecurityError");
    };
    window.fixture.step();
    window.fixture.step();
    return calls;
  });
  expect(calls).toBe(1);
});
