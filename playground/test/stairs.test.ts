import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { expect, test } from "@jest/globals";
import { readLevel } from "../../packages/level/src/index.js";
import { createGlb } from "../../test-support/glb.js";
import { createScene } from "../../test-support/havokScene.js";
import { Motor } from "../src/character/motor.js";
import { addColliders } from "../src/editor/ownLevel/colliders.js";

const FLOOR = { translation: [0, -0.5, 0], scale: [100, 1, 100] };
/** Five stairs with treads of 30 cm, from z = 1. */
const stairs = (rise) =>
  [0, 1, 2, 3, 4].map((stair) => ({
    translation: [0, (stair + 0.5) * rise, 21 + 0.3 * stair],
    scale: [100, rise, 40],
  }));

/** The feet after going 4 m along z, if nothing is in the way. */
async function walk(boxes, { speed = 4, degrees = 0, rate = 60 } = {}) {
  const scene = createScene();
  addColliders(new TransformNode("root", scene), (await readLevel(createGlb([FLOOR, ...boxes]), {})).meshes);
  const motor = new Motor(scene, 1.8);
  motor.climbsStairs = true;
  motor.teleport(Vector3.Zero());
  const angle = (degrees * Math.PI) / 180;
  const velocity = new Vector3(speed * Math.sin(angle), 0, speed * Math.cos(angle));
  for (let frame = 0; frame < (4 / velocity.z) * rate; frame++) motor.move(1 / rate, velocity);
  motor.move(0.5, Vector3.Zero());
  const feet = new Vector3();
  motor.getFeetToRef(feet);
  return feet;
}

test.each([
  [0.2, { speed: 1, rate: 144 }],
  [0.25, { speed: 7.5 }],
  [0.3, {}],
  [0.3, { speed: 1 }],
  [0.3, { degrees: 65, rate: 30 }],
])("the character climbs stairs of %d m, with %j", async (rise, options) => {
  const { y, z } = await walk(stairs(rise), options);
  expect(y).toBeCloseTo(5 * rise, 1);
  expect(z).toBeGreaterThan(3);
});

test.each([
  ["a ledge of 0.4 m", stairs(0.4)],
  ["a stair under a low ceiling", [...stairs(0.3), { translation: [0, 2.4, 0], scale: [50, 1, 50] }]],
])("%s stops it", async (_, boxes) => {
  const { y, z } = await walk(boxes);
  expect(y).toBeLessThan(0.1);
  expect(z).toBeLessThan(0.75);
});
