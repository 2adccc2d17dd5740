import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { describe, expect, test } from "@jest/globals";
import {
  addBox,
  addWall,
  armLength,
  createScene,
  expectNear,
  follow,
  standardAsset,
} from "../../../test-support/havokScene.js";
import { nearPlaneOf } from "./soak/geometry.js";

const DT = 1 / 60;
const CAST = 0.02;

function play(cameras, seconds, afterFrame = () => {}, beforeFrame = () => {}) {
  for (let frame = 0; frame < Math.round(seconds / DT); frame++) {
    beforeFrame();
    cameras.update(DT);
    afterFrame();
  }
}

/** The level distance from a point to a rectangle. */
const gapTo = ({ x, z }, [centerX, centerZ], [width, depth]) =>
  Math.hypot(Math.max(Math.abs(x - centerX) - width / 2, 0), Math.max(Math.abs(z - centerZ) - depth / 2, 0));

const withShove = (asset, offset) => ({
  ...asset,
  rigs: { ...asset.rigs, shove: { nodes: [{ type: "Offset", offset, space: "world" }] } },
});

describe.each([
  ["a box", PhysicsShapeType.BOX],
  ["a triangle mesh", PhysicsShapeType.MESH],
])("against %s", (_, type) => {
  test("with the pivot 0.1 m from a wall, a full orbit never crosses it, and has its length on the far side", () => {
    const scene = createScene();
    addWall(scene, { face: -0.1, type });
    const { cameras } = follow(scene);
    const staysOut = () => expect(cameras.pose.position.z).toBeGreaterThan(0.15 - 0.001);
    play(cameras, 1, staysOut, () => cameras.look(3, 0));
    play(cameras, 3, staysOut);
    expectNear(armLength(cameras), 4);
    play(cameras, 1, staysOut, () => cameras.look(3, 0));
  });

  test("a wall beside the arm takes from the shoulder, not from the length", () => {
    const scene = createScene();
    addBox(scene, [1, 0, 0], [1, 20, 20], { type });
    const { cameras } = follow(scene, { asset: standardAsset({ shoulder: [0.75, 0] }) });
    play(cameras, 0.1, () => {
      expect(cameras.pose.position.x).toBeLessThanOrEqual(0.25);
      expect(cameras.pose.position.x).toBeGreaterThan(0.25 - CAST);
      expectNear(cameras.pose.position.z, -4);
    });
  });

  test("a wide lens set after Occlusion keeps all four corners of its near plane out of the wall", () => {
    const scene = createScene();
    addWall(scene, { type });
    const asset = standardAsset({}, { type: "Lens", near: 0.5, fov: 90 });
    const { cameras } = follow(scene, { asset, viewport: { x: 0, y: 0, width: 1, height: 0.5 } });
    cameras.update(0);
    expectNear(armLength(cameras), 2 - 0.5 * Math.hypot(1, 1, 32 / 9), 2 * CAST);
    const staysOut = () => {
      expect(cameras.camera.minZ).toBe(0.5);
      for (const corner of nearPlaneOf(cameras.camera, 32 / 9)) expect(corner.z).toBeGreaterThan(-2);
    };
    play(cameras, 2, staysOut, () => cameras.look(3, 0.3));
  });

  test("a blend between two clear poses does not go through the pillar between them", () => {
    const scene = createScene();
    addBox(scene, [0, 0, -4], [1, 20, 1], { type });
    const rigOf = (yaw) => standardAsset({ yaw, input: false }).rigs.main;
    const { cameras, context } = follow(scene, { asset: { rigs: { left: rigOf(40), right: rigOf(-40) } } });
    cameras.update(0);
    context.addRig("right", "main", { blend: { type: "Linear", duration: 1 } });
    let shortest = 4;
    play(cameras, 4, () => {
      expect(gapTo(cameras.pose.position, [0, -4], [1, 1])).toBeGreaterThan(0.25 - CAST);
      shortest = Math.min(shortest, armLength(cameras));
    });
    expectNear(shortest, 3.25, CAST);
    expectNear(armLength(cameras), 4);
  });

  test("a Global rig cannot push the camera into a wall, and the guard eases back when the wall goes", () => {
    const scene = createScene();
    const wall = addWall(scene, { face: -5, type });
    const { cameras, context } = follow(scene, { asset: withShove(standardAsset(), [0, 0, -3]) });
    context.addRig("shove", "global");
    cameras.update(DT);
    expectNear(armLength(cameras), 4.75, CAST);
    wall.dispose();
    play(cameras, 0.3);
    expectNear(armLength(cameras), 7 - 2.25 / Math.E, CAST);
  });

  test("a lagging camera does not cut a corner that the target ran round", () => {
    const scene = createScene();
    // The block fills x > 0.6 and z < -0.6.
    addBox(scene, [10.6, 0, -10.6], [20, 20, 20], { type });
    const asset = standardAsset();
    asset.rigs.main.nodes.splice(1, 0, { type: "Lag", time: 0.5 });
    const target = new Vector3(0, 0, -8);
    const { cameras } = follow(scene, { asset, target });
    const run = () => (target.z < 0 ? (target.z = Math.min(target.z + 8 * DT, 0)) : (target.x += 8 * DT));
    const isInSight = () => {
      const { focus, pivot, position } = cameras.pose;
      for (let share = 0; share <= 1; share += 0.02) {
        for (const point of [Vector3.Lerp(focus, pivot, share), Vector3.Lerp(pivot, position, share)]) {
          expect(gapTo(point, [10.6, -10.6], [20, 20])).toBeGreaterThan(0.25 - 0.002);
        }
      }
    };
    play(cameras, 2, isInSight, run);
    expect(cameras.pose.position.x).toBeGreaterThan(2);
  });

  test("in a gap narrower than the near plane, the plane is brought closer until it fits", () => {
    const scene = createScene();
    for (const side of [-1, 1]) addBox(scene, [side * 0.11, 0, 0], [0.02, 20, 20], { type });
    const { cameras } = follow(scene);
    const staysBetween = () => {
      for (const corner of nearPlaneOf(cameras.camera, 16 / 9)) expect(Math.abs(corner.x)).toBeLessThan(0.1);
    };
    play(cameras, 1, staysBetween, () => cameras.look(6, 0));
    expect(cameras.camera.minZ).toBeGreaterThan(0.04);
  });
});

test("the shoulder eases back out, and so does a pivot that a wall had pushed aside", () => {
  const scene = createScene();
  const wall = addBox(scene, [0.55, 0, 0], [1, 20, 20]);
  const { cameras } = follow(scene, { asset: standardAsset({ shoulder: [0.75, 0] }) });
  cameras.update(DT);
  expectNear(cameras.pose.position.x, -0.2, CAST);
  wall.dispose();
  play(cameras, 0.3);
  expectNear(cameras.pose.pivot.x, -0.2 / Math.E, CAST);
  expectNear(cameras.pose.position.x, 0.75 - 0.95 / Math.E, CAST);
});

test("the guard fades with the weight of the rigs that have Occlusion", () => {
  const scene = createScene();
  addWall(scene);
  const asset = standardAsset();
  asset.rigs.free = { nodes: asset.rigs.main.nodes.slice(0, 2) };
  const { cameras, context } = follow(scene, { asset });
  cameras.update(0);
  context.addRig("free", "main", { blend: { type: "Linear", duration: 1 } });
  play(cameras, 0.5);
  const blended = (1.75 + 4) / 2;
  expectNear(armLength(cameras), (blended + 1.75) / 2, CAST);
  play(cameras, 0.5);
  expectNear(armLength(cameras), 4);
});

test("the aim starts in front of the wall that the guard stopped the camera at", () => {
  const scene = createScene();
  addWall(scene);
  const { cameras } = follow(scene, { asset: standardAsset({}, { type: "Offset", offset: [0, 0, -3] }) });
  cameras.update(0);
  expectNear(cameras.aimRay.origin, [0, 1.5, -1.75], CAST);
});
