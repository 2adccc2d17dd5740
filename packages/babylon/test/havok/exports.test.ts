import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import { describe, expect, test } from "@jest/globals";
import { addBox, addWall, createScene, expectNear, follow, havok } from "../../../../test-support/havokScene.js";

/** A camera whose hero is four bodies in a row, before a wall. Its Havok is the real one, with some members replaced. */
function beforeWall(replaced = {}) {
  const scene = createScene({ physics: false });
  const module = Object.assign(Object.create(havok), replaced);
  scene.enablePhysics(Vector3.Zero(), new HavokPlugin(true, module));
  addWall(scene);
  const [target, ...parts] = [0, -0.1, -0.2, -0.3].map((z) => addBox(scene, [0, 1.5, z], [1, 1, 1]));
  for (const part of parts) part.setParent(target);
  const { cameras } = follow(scene, { target });
  cameras.update(0);
  return { cameras, module };
}

function expectRightAnswers({ collision }) {
  const hit = { distance: 0, point: new Vector3(), normal: new Vector3() };
  const flat = () => [hit.distance, ...hit.point.asArray(), ...hit.normal.asArray()];
  expect(collision.castSphere(new Vector3(0, 1.5, 0), new Vector3(0, 1.5, -9), 0.5, hit)).toBe(true);
  expectNear(flat(), [1.5, 0, 1.5, -2, 0, 0, 1], 0.005);
  expect(collision.overlapSphere(new Vector3(1, 3, -1.8), 0.5, hit)).toBe(true);
  expectNear(flat(), [0.3, 1, 3, -2, 0, 0, 1], 0.005);
  expect(collision.overlapSphere(new Vector3(0, 1.5, 0), 0.5, hit)).toBe(false);
}

test("this Havok is asked without its JavaScript bindings", () => {
  const { cameras, module } = beforeWall();
  module.HP_World_ShapeCastWithCollector = module.HP_World_ShapeProximityWithCollector = undefined;
  expectRightAnswers(cameras);
});

test("answers stay right after Havok's memory has grown", () => {
  const { cameras } = beforeWall();
  const size = havok.HEAPU8.length;
  havok._free(havok._malloc(size));
  expect(havok.HEAPU8.length).toBeGreaterThan(size);
  expectRightAnswers(cameras);
});

describe("the bindings are used with a Havok that", () => {
  const resultMovedBy = (bytes, name) => ({
    [name]: (collector, index, address) => havok[name](collector, index, address + bytes),
  });
  const without = (offset, name) => ({
    [name]: (world, collector, address) => {
      havok.HEAPU8.fill(0, address + offset, address + offset + 8);
      havok[name](world, collector, address);
    },
  });

  test.each([
    ["lacks an export", { _HP_World_ShapeProximityWithCollector: undefined }],
    ["lays out a cast's result another way", resultMovedBy(8, "_HP_QueryCollector_GetShapeCastResult")],
    ["lays out an overlap's result another way", resultMovedBy(8, "_HP_QueryCollector_GetShapeProximityResult")],
    ["reads a cast's skipped body from elsewhere", without(56, "_HP_World_ShapeCastWithCollector")],
    ["reads an overlap's skipped body from elsewhere", without(48, "_HP_World_ShapeProximityWithCollector")],
    ["reads an overlap's reach from elsewhere", without(36, "_HP_World_ShapeProximityWithCollector")],
  ])("%s", (_, replaced) => {
    const { cameras, module } = beforeWall(replaced);
    module._HP_QueryCollector_GetNumHits = undefined;
    expectRightAnswers(cameras);
  });
});
