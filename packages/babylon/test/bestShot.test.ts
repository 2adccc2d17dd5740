import { readFileSync } from "node:fs";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { expect, test } from "@jest/globals";
import { CameraSystem, defineNode, parseCameraAsset } from "babylon-gameplay-cameras";
import { addBox, createScene, follow, onScreen } from "../../../test-support/havokScene.js";

const from = (...position) => ({
  nodes: [
    { type: "Attach", position },
    { type: "LookAt", offset: [0, 1, 0] },
  ],
});
const shots = (entries, fields = {}, rigs = {}) => ({
  parameters: { allowed: true },
  director: { type: "BestShot", entries, ...fields },
  transitions: [{ blend: { type: "Cut" } }],
  rigs: { south: from(0, 1, -10), north: from(0, 1, 10), east: from(7, 1, 0), ...rigs },
});
const SOUTH_FIRST = [{ rig: "north" }, { rig: "south", priority: 1, when: "allowed" }];
const shown = (cameras) => cameras.inspect().layers.main.at(-1).rig;

/** A pillar hides the middle of the stage from the south. */
function film(asset, target = new Vector3(5, 0, 0), scene = createScene()) {
  addBox(scene, [0, 1, -5], [1, 4, 1]);
  const { cameras, context } = follow(scene, { asset, target });
  cameras.update(0);
  const play = (seconds, rate = 100) => {
    for (let frame = 0; frame < Math.round(seconds * rate); frame++) cameras.update(1 / rate);
    return shown(cameras);
  };
  return { scene, cameras, context, target, play };
}

test.each([30, 240])("at %d Hz it leaves a blocked shot after the delay, and returns after the least time", (rate) => {
  const { target, play } = film(shots(SOUTH_FIRST, { delay: 0.5, minTime: 2 }));
  expect(play(3, rate)).toBe("south");
  target.x = 0;
  expect([play(0.4, rate), play(0.3, rate)]).toEqual(["south", "north"]);
  target.x = 5;
  expect([play(1.7, rate), play(0.4, rate)]).toEqual(["north", "south"]);
});

test("passing behind a pillar again and again causes no cut", () => {
  const { target, play } = film(shots(SOUTH_FIRST));
  for (let pass = 0; pass < 20; pass++) {
    target.x = pass % 2 ? 0 : 5;
    expect(play(0.2)).toBe("south");
  }
});

test("a cut, or a condition that ends, does not wait", () => {
  const { cameras, context, target, play } = film(shots(SOUTH_FIRST));
  target.x = 0;
  cameras.cut();
  expect(play(0.01)).toBe("north");
  target.x = 5;
  cameras.cut();
  expect(play(0.01)).toBe("south");
  context.set("allowed", false);
  expect(play(0.01)).toBe("north");
});

test("among equals it starts on the nearest and stays, as it does when none can see", () => {
  const { scene, target, play } = film(shots([{ rig: "north" }, { rig: "east" }]));
  expect(play(0)).toBe("east");
  target.set(0, 0, 8);
  expect(play(3)).toBe("east");
  addBox(scene, [0, 1, 9], [3, 4, 0.2]);
  addBox(scene, [1, 1, 8], [0.2, 4, 3]);
  expect(play(3)).toBe("east");
});

test.each([false, true])(
  "a rig that moves with the target is judged where it would be (right-handed: %s)",
  (rightHanded) => {
    const arm = (yaw) => ({
      nodes: [
        { type: "Offset", offset: [0, 1, 0] },
        { type: "BoomArm", length: 8, pitch: 0, yaw },
      ],
    });
    const asset = shots([{ rig: "behind", priority: 1 }, { rig: "ahead" }], {}, { behind: arm(0), ahead: arm(180) });
    const { target, play } = film(asset, Vector3.Zero(), createScene({ rightHanded }));
    expect(play(0)).toBe("ahead");
    target.x = 3;
    expect(play(2)).toBe("behind");
  },
);

test("a camera that faces away, or is inside a wall, has no view", () => {
  const rigs = { away: { nodes: [{ type: "Attach", position: [5, 1, 3] }] }, buried: from(0, 1, -5) };
  const entries = [{ rig: "away", priority: 2 }, { rig: "buried", priority: 1 }, { rig: "north" }];
  expect(film(shots(entries, {}, rigs)).play(2)).toBe("north");
});

// The target is 39° off the axis of "fixed": in a lens of 100°, and out of one of 20°.
test.each([
  [20, "north", "the asset"],
  [100, "fixed", "the asset"],
  [20, "north", "a call"],
  [100, "fixed", "a call"],
])("with a lens of %d° on Base it stays on %s, when %s puts it there", (fov, expected, by) => {
  const rigs = {
    fixed: { nodes: [{ type: "Attach", position: [5, 9, -10], lens: false }] },
    lens: { nodes: [{ type: "Lens", fov }] },
  };
  const asset = shots([{ rig: "north" }, { rig: "fixed", priority: 1 }], {}, rigs);
  const { context, play } = film(by === "a call" ? asset : { ...asset, layers: { base: ["lens"] } });
  if (by === "a call") context.addRig("lens", "base");
  const seen = Array.from({ length: 100 }, () => play(0.1));
  expect(new Set(seen.slice(by === "a call" ? 15 : 0))).toEqual(new Set([expected]));
});

test("a lens on Base that is too narrow for the best shot does not make it cut to and fro", () => {
  const rigs = {
    fixed: { nodes: [{ type: "Attach", position: [5, 5, -10], lens: false }] },
    lens: { nodes: [{ type: "Lens", fov: 20 }] },
  };
  const { play } = film({
    ...shots([{ rig: "north" }, { rig: "fixed", priority: 1 }], {}, rigs),
    layers: { base: ["lens"] },
  });
  expect(new Set(Array.from({ length: 100 }, () => play(0.1)))).toEqual(new Set(["north"]));
});

test("a rig is judged from where Base moves it to, and not at all beyond its far plane", () => {
  const rigs = {
    aside: { nodes: [{ type: "Offset", offset: [-5, 0, 0], space: "world" }] },
    behind: {
      nodes: [
        { type: "Offset", offset: [-5, 1, -10], space: "world" },
        { type: "LookAt", offset: [0, 1, 0] },
      ],
    },
    short: { nodes: [...from(5, 1, 10).nodes, { type: "Lens", far: 5 }] },
  };
  const entries = [{ rig: "north" }, { rig: "behind", priority: 1 }, { rig: "short", priority: 2 }];
  const { play } = film({ ...shots(entries, {}, rigs), layers: { base: ["aside"] } }, new Vector3(5, 0, 0));
  expect(new Set(Array.from({ length: 50 }, () => play(0.1)))).toEqual(new Set(["north"]));
});

test("a target's own body does not hide it, whether it is the main one or a named one", () => {
  const scene = createScene();
  const entries = [{ rig: "east" }, { rig: "south", priority: 1 }];
  const { context, play } = film(shots(entries, { target: "enemy" }), addBox(scene, [0, 0, 0], [1, 4, 1]), scene);
  expect(play(0)).toBe("east");
  context.setTarget("enemy", addBox(scene, [3, 0, 0], [1, 4, 1]));
  expect(play(2)).toBe("south");
});

test("a nested director is judged from its position, and needs one", () => {
  const nested = { director: { type: "Single", rig: "south" }, priority: 1 };
  const { target, play } = film(shots([{ rig: "north" }, { ...nested, position: [0, 1, -10] }]));
  expect(play(0)).toBe("south");
  target.x = 0;
  expect(play(2)).toBe("north");
  expect(() => parseCameraAsset(shots([nested]))).toThrow(/entries\[0\].*"position"/s);
});

test("a rig that throws is reported once and passed over", () => {
  const update = () => {
    throw new Error("Broken.");
  };
  const nodes = [defineNode({ type: "Broken", description: "Throws.", fields: {}, update })];
  const asset = parseCameraAsset(shots(SOUTH_FIRST, {}, { south: { nodes: [{ type: "Broken" }] } }), { nodes });
  const cameras = new CameraSystem(createScene());
  let errors = 0;
  cameras.onErrorObservable.add(() => errors++);
  cameras.push(asset, { target: Vector3.Zero() });
  for (let frame = 0; frame < 20; frame++) cameras.update(0.1);
  expect([shown(cameras), errors]).toEqual(["north", 1]);
});

test("in a level that it was not made for, the fixed-cameras preset keeps the target in view", () => {
  const preset = readFileSync(new URL("../../../presets/fixed-cameras.json", import.meta.url), "utf8");
  const { scene, cameras, target, play } = film(preset, new Vector3(2, 0, 6));
  expect(play(1)).toBe("hall");
  addBox(scene, [-2, 2, 5], [0.3, 8, 10]);
  expect(play(0.5)).toBe("follow");
  target.set(200, 0, 0);
  play(2);
  expect(Math.hypot(...onScreen(cameras.camera, target.add(Vector3.Up())))).toBeLessThan(0.3);
});

test.each([
  [0, "north"],
  [90, "follow"],
])("an arm that the player steers is judged as they have turned it, by %d°", (yaw, expected) => {
  const follow = { nodes: [{ type: "BoomArm", length: 8, pitch: 0, shoulder: [0, 1] }] };
  const entries = [{ rig: "north" }, { rig: "follow", priority: 1, when: "allowed" }];
  const { cameras, context, target, play } = film(shots(entries, {}, { follow }));
  expect(play(0.1)).toBe("follow");
  cameras.look(yaw, 0);
  play(0.1);
  context.set("allowed", false);
  play(0.1);
  // The pillar is now due south, where an arm that was not turned would stand.
  target.x = 0;
  context.set("allowed", true);
  expect(play(2)).toBe(expected);
});
