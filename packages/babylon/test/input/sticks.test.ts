import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { afterEach, expect, test } from "@jest/globals";
import { createScene, expectNear } from "../../../../test-support/havokScene.js";
import { CameraSystem } from "../../src/index.js";
import { watchInput } from "./inputWatcher.js";

// Node has no gamepads, and before version 21 no navigator.
const browser = (globalThis.navigator ??= {});
afterEach(() => delete browser.getGamepads);

function start(wishes, input = {}) {
  const cameras = new CameraSystem(createScene(), { input: { deadZone: 0, ...input }, autoUpdate: false });
  const { push, take } = watchInput(cameras);
  const context = push(wishes);
  /** Gives the sums of the input over that time. */
  const hold = (axes, seconds, { rate = 60, triggers = [0, 0] } = {}) => {
    const buttons = [0, 0, 0, 0, 0, 0, ...triggers].map((value) => ({ value }));
    browser.getGamepads = () => [{ mapping: "standard", axes, buttons }];
    for (let frame = 0; frame < Math.round(seconds * rate); frame++) cameras.update(1 / rate);
    return take();
  };
  return { cameras, context, push, hold };
}

test("the curve bends the tilt beyond the dead zone and keeps its direction, and pitch has its own speed", () => {
  const { hold } = start({ stickCurve: 2, stickPitchScale: 0.5 }, { deadZone: 0.2 });
  const { look, device } = hold([0, 0, 0.6 * 0.8, 0.6 * 0.6], 1);
  expectNear(look, [180 * 0.25 * 0.8, 180 * 0.25 * 0.6 * 0.5]);
  expect(device).toBe("stick");
});

test.each([10, 30, 240])("acceleration gives the area under its ramp at %i frames a second", (rate) => {
  const { hold } = start({ stickAcceleration: 0.25 });
  const yaw = (tilt, seconds) => hold([0, 0, tilt, 0], seconds, { rate }).look[0];
  expectNear(yaw(1, 0.1), (180 * 0.1 ** 2) / (2 * 0.25));
  expectNear(yaw(1, 0.9), 180 * (1 - 0.25 / 2) - 3.6);
  // It slows at once, and starts from rest after turning round or stopping.
  expectNear(yaw(0.5, 1), 90);
  expectNear(yaw(-1, 1), -180 * (1 - 0.25 / 2));
  expectNear(yaw(0, 0.1), 0);
  expectNear(yaw(-0.5, 1), -90 * (1 - 0.125 / 2));
});

test("a setting follows the asset that directs, unless the game has its own, and is saved as auto", () => {
  const { cameras, push, hold } = start({ stickCurve: 2 });
  const speed = () => (hold([0, 0, 0, 0], 0.1), hold([0, 0, 0.5, 0], 1).look[0]);
  expectNear(speed(), 45);
  expect(JSON.parse(JSON.stringify(cameras.input))).toMatchObject({ stickCurve: "auto", stickSpeed: 180 });
  const plain = push(undefined);
  expectNear(speed(), 90);
  plain.remove({ blend: { duration: 0 } });
  push({ stickCurve: 4 }, { priority: -1 });
  expectNear(speed(), 45);
  cameras.input.stickCurve = 3;
  expectNear(speed(), 22.5);
  cameras.input.stickCurve = "auto";
  expectNear(speed(), 45);
});

test("the left stick and the triggers move only when asked for, from the edge of the dead zone", () => {
  const { cameras, hold } = start(undefined, { deadZone: 0.2 });
  const push = (triggers) => hold([0.6 * 0.6, -0.6 * 0.8, 0, 0], 1 / 60, { triggers });
  expect(push([0, 1])).toMatchObject({ move: [0, 0, 0], device: "mouse" });
  cameras.input.moveStick = true;
  expectNear(push([0.1, 1]).move, [0.3, 1, 0.4]);
  expectNear(push([0.6, 0]).move, [0.3, -0.5, 0.4]);
  expect(push([0, 0]).device).toBe("stick");
  cameras.input.gamepad = 1;
  expectNear(push([0, 1]).move, [0, 0, 0]);
});

test.each([
  [{ panButtons: ["lefft"] }, /input\.panButtons.*Did you mean "left"/s],
  [{ keys: "aiming" }, /input\.keys.*true or false/s],
  [{ stickSpeed: 90 }, /Unknown key "stickSpeed"/],
])("an asset with the input %j is refused by place", (input, message) => {
  const asset = { input, rigs: { main: { nodes: [] } } };
  expect(() => start().cameras.push(asset, { target: Vector3.Zero() })).toThrow(message);
});
