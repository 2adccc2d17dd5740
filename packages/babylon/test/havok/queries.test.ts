import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { afterEach, describe, expect, jest, test } from "@jest/globals";
import {
  addBox,
  addWall,
  armLength,
  assetOf,
  createScene,
  enableHavok,
  expectNear,
  follow,
  havok,
  renderFrame,
  standardAsset,
  viewOf,
} from "../../../../test-support/havokScene.js";

afterEach(() => jest.restoreAllMocks());

const newHit = () => ({ distance: 0, point: new Vector3(), normal: new Vector3() });

describe.each([
  ["box", PhysicsShapeType.BOX, false],
  ["triangle-mesh", PhysicsShapeType.MESH, false],
  ["right-handed box", PhysicsShapeType.BOX, true],
  ["right-handed triangle-mesh", PhysicsShapeType.MESH, true],
])("a %s wall", (_, type, rightHanded) => {
  test("pulls the arm in on the first update after it appears", () => {
    const scene = createScene({ rightHanded });
    const { cameras } = follow(scene);
    cameras.update(1 / 60);
    expectNear(armLength(cameras), 4);
    addWall(scene, { type });
    cameras.update(1 / 60);
    expectNear(cameras.camera.position, [0, 1.5, -1.75], 0.02);
  });

  test("0.3 m behind the pivot leaves a tiny arm that points the same way", () => {
    const scene = createScene({ rightHanded });
    addWall(scene, { type, face: -0.3 });
    const { cameras } = follow(scene);
    for (let frame = 0; frame < 3; frame++) {
      renderFrame(scene);
      expectNear(armLength(cameras), 0.05, 0.02);
      expectNear(viewOf(cameras.camera).forward, [0, 0, 1]);
    }
  });

  test("answers casts and overlaps with a distance, a point and an outward normal", () => {
    const scene = createScene({ rightHanded });
    addWall(scene, { type });
    const { cameras } = follow(scene);
    cameras.update(0);
    const hit = newHit();
    const flat = () => [hit.distance, ...hit.point.asArray(), ...hit.normal.asArray()];

    expect(cameras.collision.castSphere(new Vector3(1, 3, 1), new Vector3(1, 3, -9), 0.5, hit)).toBe(true);
    expectNear(flat(), [2.5, 1, 3, -2, 0, 0, 1], 0.005);
    expect(cameras.collision.overlapSphere(new Vector3(1, 3, -1.8), 0.5, hit)).toBe(true);
    expectNear(flat(), [0.3, 1, 3, -2, 0, 0, 1], 0.005);
    expect(cameras.collision.overlapSphere(new Vector3(1, 3, -1.49), 0.5, hit)).toBe(false);
  });

  test("an overlap whose centre is behind the face leads out of a box, and further into a hollow mesh", () => {
    const scene = createScene({ rightHanded });
    addWall(scene, { type });
    const { cameras } = follow(scene);
    cameras.update(0);
    const hit = newHit();
    expect(cameras.collision.overlapSphere(new Vector3(1, 3, -2.2), 0.5, hit)).toBe(true);
    const expected = type === PhysicsShapeType.BOX ? [0.7, 0, 0, 1] : [0.3, 0, 0, -1];
    expectNear([hit.distance, ...hit.normal.asArray()], expected, 0.005);
  });
});

function recovering() {
  const scene = createScene();
  const wall = addWall(scene);
  const { cameras } = follow(scene, { recoveryTime: 0.3 });
  renderFrame(scene);
  wall.dispose();
  return { scene, cameras };
}

test.each([30, 60, 240])("once the wall is gone the arm eases back exponentially, at %i Hz", (rate) => {
  const { scene, cameras } = recovering();
  for (let frame = 1; frame <= rate; frame++) {
    renderFrame(scene, 1 / rate);
    expectNear(armLength(cameras), 4 - 2.25 * Math.exp(-frame / rate / 0.3), 0.02);
  }
});

test("a zoom during recovery starts from the length on screen, and stays", () => {
  const { scene, cameras } = recovering();
  renderFrame(scene, 0.2);
  const onScreen = armLength(cameras);
  cameras.zoom(0.9);
  for (let frame = 0; frame < 60; frame++) {
    renderFrame(scene);
    expectNear(armLength(cameras), 0.9 * onScreen);
  }
});

test("a radius that keeps changing uses few shapes, none too small and none 1.1% too large", () => {
  const scene = createScene();
  addWall(scene);
  const { cameras } = follow(scene);
  cameras.update(0);
  const shapeCount = () => havok.HP_GetStatistics()[1][1];
  const before = shapeCount();
  const hit = newHit();
  for (let radius = 0; radius < 1.5; radius += 0.007) {
    expect(cameras.collision.overlapSphere(new Vector3(0, 0, -2), radius, hit)).toBe(true);
    expect(hit.distance).toBeGreaterThan(radius - 1e-4);
    expect(hit.distance).toBeLessThan(radius * 1.011 + 0.0015);
  }
  expect(shapeCount() - before).toBeLessThan(8);
});

test("a wall a thousand kilometres out blocks, with large-world rendering", () => {
  const scene = createScene({ largeWorld: true });
  const { cameras } = follow(scene, { target: new Vector3(1e6, 0, 0) });
  renderFrame(scene);
  addBox(scene, [1e6, 0, -2.5], [20, 20, 1]);
  renderFrame(scene);
  expect(scene.getPhysicsEngine().getPhysicsPlugin()._worldRegions).toHaveLength(2);
  expectNear(cameras.pose.position, [1e6, 1.5, -1.75], 0.02);
});

test("physics may be enabled, disabled and enabled again under a running camera", () => {
  jest.spyOn(Logger, "Warn").mockImplementation(() => {});
  const scene = createScene({ physics: false });
  const { cameras } = follow(scene, { recoveryTime: 0 });
  for (let round = 0; round < 2; round++) {
    renderFrame(scene);
    expectNear(armLength(cameras), 4);
    enableHavok(scene);
    const wall = addWall(scene);
    renderFrame(scene);
    expectNear(armLength(cameras), 1.75, 0.02);
    wall.dispose();
    scene.disablePhysicsEngine();
  }
});

test.each([
  ["warns once if a rig has Occlusion", { asset: standardAsset() }, 1],
  ["is silent if none has", { asset: assetOf({ type: "BoomArm" }) }, 0],
  ["is silent if collision is switched off", { collision: false }, 0],
])("a scene with no physics works, and %s", (_, options, warnings) => {
  const warn = jest.spyOn(Logger, "Warn").mockImplementation(() => {});
  const scene = createScene({ physics: false });
  const { cameras } = follow(scene, options);
  for (let frame = 0; frame < 5; frame++) renderFrame(scene);
  expectNear(armLength(cameras), 4);
  expect(warn).toHaveBeenCalledTimes(warnings);
});

const planeAtMinusThree = {
  overlapSphere: () => false,
  castSphere(from, to, radius, hit) {
    const fraction = (-3 + radius - from.z) / (to.z - from.z);
    hit.distance = fraction * Vector3.Distance(from, to);
    hit.normal.set(0, 0, 1);
    return to.z < -3 + radius;
  },
};

test.each([
  ["false lets the camera through Havok's walls", false, 4],
  ["of the user's own is asked instead of Havok", planeAtMinusThree, 2.75],
])("collision %s", (_, collision, length) => {
  const scene = createScene();
  addWall(scene);
  const { cameras } = follow(scene, { collision });
  renderFrame(scene);
  expectNear(armLength(cameras), length, 0.02);
});
