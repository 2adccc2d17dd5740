import { PickingInfo } from "@babylonjs/core/Collisions/pickingInfo.js";
import { PointerEventTypes, PointerInfo, PointerInfoPre } from "@babylonjs/core/Events/pointerEvents.js";
import { expect, test } from "@jest/globals";
import { armLength, createScene, expectNear, follow, renderFrame } from "../../../../test-support/havokScene.js";

const { POINTERDOWN, POINTERMOVE, POINTERUP, POINTERWHEEL } = PointerEventTypes;

/** Raises an event as Babylon's input manager does. Returns whether the page's own handling was prevented. */
function raise(scene, type, [clientX, clientY], fields = {}) {
  let isPrevented = false;
  const buttons = type === POINTERUP ? 0 : 1;
  const event = { clientX, clientY, pointerId: 1, buttons, preventDefault: () => (isPrevented = true), ...fields };
  const early = new PointerInfoPre(type, event, clientX, clientY);
  scene.onPrePointerObservable.notifyObservers(early, type);
  if (!early.skipOnPointerObservable) {
    scene.onPointerObservable.notifyObservers(new PointerInfo(type, event, new PickingInfo()), type);
  }
  return isPrevented;
}

function drag(scene, from, to) {
  raise(scene, POINTERDOWN, from);
  raise(scene, POINTERMOVE, to);
  raise(scene, POINTERUP, to);
  renderFrame(scene);
}

function scroll(scene, deltaY, { deltaMode = 0, at = [400, 400] } = {}) {
  const isPrevented = raise(scene, POINTERWHEEL, at, { deltaY, deltaMode });
  renderFrame(scene);
  return isPrevented;
}

function start(options, scene = createScene()) {
  const followed = follow(scene, options);
  renderFrame(scene);
  const angles = () => [followed.context.getView().yaw, followed.context.getView().pitch];
  return { scene, angles, ...followed };
}

test("a drag turns 0.2 degrees a pixel, and dragging up lowers the camera", () => {
  const { scene, cameras, angles } = start();
  drag(scene, [400, 400], [500, 350]);
  expectNear(angles(), [20, -10]);
  expect(cameras.pose.position.y).toBeLessThan(1.5);
});

test("settings come from the constructor, and change live", () => {
  const { scene, cameras, angles } = start({ input: { sensitivity: [0.5, 0.1], invertY: true } });
  drag(scene, [400, 400], [500, 500]);
  expectNear(angles(), [50, -10]);
  Object.assign(cameras.input, { sensitivity: [0.1, 0.3], invertX: true, invertY: false });
  drag(scene, [400, 400], [500, 500]);
  expectNear(angles(), [40, 20]);
});

test.each([
  ["input.enabled", (cameras, isOn) => (cameras.input.enabled = isOn)],
  ["input.pointer", (cameras, isOn) => (cameras.input.pointer = isOn)],
  ["enabled", (cameras, isOn) => (cameras.enabled = isOn)],
])("while %s is false nothing is taken, or saved for later", (_, setOn) => {
  const { scene, cameras, angles } = start();
  setOn(cameras, false);
  drag(scene, [400, 400], [500, 500]);
  expect(scroll(scene, 100)).toBe(false);
  setOn(cameras, true);
  drag(scene, [400, 400], [410, 400]);
  expectNear([...angles(), armLength(cameras)], [2, 0, 4]);
});

test("input: false starts with input disabled", () => {
  const { scene, angles } = start({ input: false });
  drag(scene, [400, 400], [500, 500]);
  expectNear(angles(), [0, 0]);
});

test.each([
  ["a release", POINTERUP],
  ["a release that the page never saw", POINTERMOVE],
])("movement after %s adds nothing", (_, type) => {
  const { scene, angles } = start();
  raise(scene, POINTERDOWN, [400, 400]);
  raise(scene, type, [450, 400], { buttons: 0 });
  raise(scene, POINTERMOVE, [500, 400]);
  renderFrame(scene);
  expectNear(angles(), [0, 0]);
});

test("a press on a GUI control starts no drag, and a drag goes on across one", () => {
  const { scene, angles } = start();
  scene.onPrePointerObservable.add((info) => (info.skipOnPointerObservable = info.localPosition.x > 450));
  drag(scene, [500, 400], [100, 400]);
  drag(scene, [400, 400], [500, 400]);
  expectNear(angles(), [20, 0]);
});

test("in split screen, a drag or scroll belongs to the view where it starts", () => {
  const top = start({ viewport: { x: 0, y: 0.5, width: 1, height: 0.5 } });
  const { scene } = top;
  const bottom = start({ viewport: { x: 0, y: 0, width: 1, height: 0.5 } }, scene);
  drag(scene, [400, 400], [500, 500]);
  drag(scene, [400, 450], [350, 450]);
  scroll(scene, -100, { at: [400, 800] });
  expectNear([...top.angles(), armLength(top.cameras)], [20, 20, 4]);
  expectNear([...bottom.angles(), armLength(bottom.cameras)], [-10, 0, 4 * Math.exp(-0.1)]);
});

test.each([
  ["one event of 100 pixels", [-100], 0, 1],
  ["ten events of 10", Array(10).fill(-10), 0, 1],
  ["three lines", [-3], 1, 1],
  ["50 pixels at twice the sensitivity", [-50], 0, 2],
])("scrolling forward by %s shortens the arm alike, and the page stays put", (_, deltas, deltaMode, sensitivity) => {
  const { scene, cameras } = start();
  cameras.input.zoomSensitivity = sensitivity;
  for (const delta of deltas) expect(scroll(scene, delta, { deltaMode })).toBe(true);
  expectNear(armLength(cameras), 4 * Math.exp(-0.1));
});

test.each([
  ["sensitivity", 0.2],
  ["sensitivity", [NaN, 1]],
  ["zoomSensitivity", "2"],
  ["stickSpeed", Infinity],
  ["deadZone", 15],
  ["gamepad", true],
  ["gamepad", -1],
  ["pointerLock", undefined],
  ["stickCurve", 0],
  ["stickAcceleration", -1],
  ["stickPitchScale", "1"],
  ["lookButtons", "left"],
  ["panButtons", ["wheel"]],
  ["keys", 1],
  ["edges", NaN],
])("assigning input.%s = %p throws by name, and changes nothing", (name, value) => {
  const { cameras } = start();
  const before = JSON.stringify(cameras.input);
  expect(() => (cameras.input[name] = value)).toThrow(`input.${name} must be`);
  expect(JSON.stringify(cameras.input)).toBe(before);
  expect(JSON.parse(before)).toHaveProperty(name);
});

test("a sensitivity spoilt in place stops its own axis alone, and an absurd zoom stays finite", () => {
  const { scene, cameras, angles } = start();
  cameras.input.sensitivity[0] = NaN;
  drag(scene, [400, 400], [500, 450]);
  cameras.input.zoomSensitivity = 1e300;
  for (const delta of [100, -100]) {
    for (let event = 0; event < 100; event++) raise(scene, POINTERWHEEL, [400, 400], { deltaY: delta, deltaMode: 0 });
    renderFrame(scene);
    expect(Number.isFinite(armLength(cameras))).toBe(true);
  }
  const shortest = armLength(cameras);
  cameras.input.zoomSensitivity = 1;
  scroll(scene, 100);
  expectNear([...angles(), armLength(cameras)], [0, 10, shortest * Math.exp(0.1)]);
});
