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

const DT = 1 / 120;

function followWith(scene, occlusion, target = new Vector3()) {
  const asset = standardAsset();
  Object.assign(asset.rigs.main.nodes[2], occlusion);
  asset.rigs.shake = { nodes: [{ type: "Offset", offset: [0, 0.01, 0] }] };
  return follow(scene, { asset, target });
}

/** The arm's length in each frame, as the target moves steadily along x. */
function strafe({ cameras, target }, from, speed, seconds) {
  target.x = from;
  return Array.from({ length: seconds / DT }, () => {
    target.x += speed * DT;
    cameras.update(DT);
    return armLength(cameras);
  });
}

const largestPullIn = (lengths) => Math.max(...lengths.slice(1).map((length, index) => lengths[index] - length));

describe("feelers", () => {
  test("ease the arm in before a wall's end arrives, where without them it jumps all the way", () => {
    const [plain, felt] = [{}, { feelerYaw: 40 }].map((occlusion) => {
      const scene = createScene();
      addBox(scene, [10, 0, -2.5], [20, 20, 1]);
      const lengths = strafe(followWith(scene, occlusion), -5, 2, 4);
      expectNear(lengths[0], 4);
      expectNear(lengths.at(-1), 1.75, 0.02);
      return largestPullIn(lengths);
    });
    expect(plain).toBeGreaterThan(2);
    expect(felt).toBeLessThan(plain / 2);
  });

  test("above the arm find a ceiling, and those at the sides do not", () => {
    const [sides, above] = [{ feelerYaw: 30 }, { feelerPitch: 30 }].map((occlusion) => {
      const scene = createScene();
      addBox(scene, [0, 2.75, 0], [20, 1, 20]);
      return strafe(followWith(scene, occlusion), 0, 0, 0.1).at(-1);
    });
    expectNear(sides, 4);
    // The inner feeler, at 15°, has 0.5 m of headroom, and takes off three quarters of what it lacks.
    expectNear(above, 4 - 0.75 * (4 - 0.5 / Math.sin(Math.PI / 12)), 0.03);
  });
});

describe("poleTime", () => {
  test("does not take the end of a hollow wall for a pole", () => {
    const scene = createScene();
    addBox(scene, [0, 0, -5], [0.39, 20, 6], { type: PhysicsShapeType.MESH });
    const game = followWith(scene, { radius: 0.17, poleTime: 1 });
    expectNear(strafe(game, -2, 0, DT), [4]);
    expectNear(strafe(game, 0, 0, DT), [2 - 0.17], 0.02);
  });

  const addPole = (scene, z = -2) => addBox(scene, [0, 0, z], [0.2, 20, 0.2]);

  test.each([
    ["by itself", {}, false],
    ["with feelers", { feelerYaw: 30 }, false],
    ["under a Global rig", {}, true],
  ])("lets a pole cross the arm without moving the camera, %s", (_, occlusion, isShaken) => {
    const scene = createScene();
    addPole(scene);
    const system = followWith(scene, { poleTime: 0.3, ...occlusion });
    if (isShaken) system.context.addRig("shake", "global");
    expectNear(Math.min(...strafe(system, -3, 4, 1.5)), 4);
  });

  test("is off by default", () => {
    const scene = createScene();
    addPole(scene);
    expectNear(Math.min(...strafe(followWith(scene, {}), -3, 4, 1.5)), 1.65, 0.02);
  });

  test("runs out when the pole stays", () => {
    const scene = createScene();
    const system = followWith(scene, { poleTime: 0.3 });
    system.cameras.update(0);
    addPole(scene);
    const lengths = strafe(system, 0, 0, 0.5);
    expectNear(lengths[0.25 / DT], 4);
    expectNear(lengths[0.35 / DT], 1.65, 0.02);
  });

  test.each([
    ["a wall, however thin", (scene) => addBox(scene, [0, 0, -2.01], [20, 20, 0.02]), 1.75],
    ["a pole at the camera", (scene) => addPole(scene, -4), 3.65],
    ["a wall right behind a pole", (scene) => [addPole(scene), addWall(scene, { face: -2.2 })], 1.65],
    ["a wall well behind a pole", (scene) => [addPole(scene, -1), addWall(scene, { face: -3.5 })], 3.25],
  ])("does not apply to %s", (_, build, length) => {
    const scene = createScene();
    const { cameras } = followWith(scene, { poleTime: 0.3 });
    cameras.update(0);
    build(scene);
    cameras.update(DT);
    expectNear(armLength(cameras), length, 0.02);
  });
});
