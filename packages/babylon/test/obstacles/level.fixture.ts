import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import "@babylonjs/core/Meshes/instancedMesh.js";
import "@babylonjs/core/Meshes/thinInstanceMesh.js";
import { armLength, createScene, expectNear, follow } from "../../../../test-support/havokScene.js";

export function setUp(options) {
  const scene = createScene(options);
  // Babylon refuses to add a thin instance without this.
  scene.getEngine().getCaps().instancedArrays = true;
  const { cameras, target } = follow(scene, { recoveryTime: 0 });
  const expectArm = (length) => {
    cameras.update(1 / 60);
    expectNear(armLength(cameras), length, 0.02);
  };
  return { scene, cameras, target, obstacles: cameras.obstacles, expectArm };
}

/** A mesh with no body, whose face is where the standard wall's is. */
export function addModel(scene, z = -2.5) {
  const model = CreateBox("model", { width: 6, height: 6, depth: 1, updatable: true }, scene);
  model.position.z = z;
  return model;
}

/** How far a ball of radius 0.25 gets, or Infinity. */
export function cast(cameras, from, to) {
  const hit = { distance: 0, point: new Vector3(), normal: new Vector3() };
  const hasHit = cameras.collision.castSphere(Vector3.FromArray(from), Vector3.FromArray(to), 0.25, hit);
  return hasHit ? hit.distance : Infinity;
}
