import { readFileSync } from "node:fs";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { expect, test } from "@jest/globals";
import { addBox, createScene, follow, renderFrame } from "../../../../test-support/havokScene.js";

const asset = readFileSync(new URL("../../../../presets/shooter.json", import.meta.url), "utf8");
const DEGREES = 180 / Math.PI;

const degreesBetween = (a, b) => Math.atan2(a.cross(b).length(), a.dot(b)) * DEGREES;
const viewOf = ({ pose }) => Vector3.Forward().applyRotationQuaternion(pose.rotation);

test.each([4, 30])("a point %i m away stays under the crosshair from hip to aim to scope and back", (distance) => {
  const scene = createScene();
  addBox(scene, [0, 0, distance + 0.5], [100, 100, 1]);
  const { cameras, context } = follow(scene, { asset });
  cameras.look(10, -5);
  cameras.update(0);
  const { origin, direction } = cameras.aimRay;
  const point = origin.add(direction.scale((distance - origin.z) / direction.z));

  for (const [name, isOn, fov] of [
    ["aiming", true, 40],
    ["scoped", true, 15],
    ["aiming", false, 15],
    ["scoped", false, 60],
  ]) {
    context.set(name, isOn);
    let drift = 0;
    for (let frame = 0; frame < 30; frame++) {
      cameras.update(0.01);
      drift = Math.max(drift, degreesBetween(viewOf(cameras), point.subtract(cameras.pose.position)));
    }
    expect(cameras.pose.fov).toBeCloseTo(fov);
    expect(drift).toBeLessThan(0.1);
  }
});

test("a shot kicks the picture up by the recoil and settles, and never moves the aim", () => {
  const { cameras, context } = follow(createScene(), { asset });
  cameras.update(0);
  const aim = cameras.aimRay.direction.clone();
  context.fire("shot");
  let kick = 0;
  for (let frame = 0; frame < 40; frame++) {
    cameras.update(0.01);
    kick = Math.max(kick, (Math.asin(viewOf(cameras).y) - Math.asin(aim.y)) * DEGREES);
    expect(degreesBetween(cameras.aimRay.direction, aim)).toBeCloseTo(0, 6);
  }
  expect(kick).toBeCloseTo(1.2, 1);
  expect(degreesBetween(viewOf(cameras), aim)).toBeCloseTo(0, 6);
});

test("a stick slows over an enemy with a body of its own, until a wall hides it", () => {
  const scene = createScene();
  const { cameras, context } = follow(scene, { asset });
  cameras.update(0);
  const { origin, direction } = cameras.aimRay;
  const [near, far] = [8, 12].map((distance) => origin.add(direction.scale(distance)).asArray());
  context.set("enemyHeight", 0);
  context.setTarget("enemies", [addBox(scene, far, [1, 2, 1])]);
  const turnOfOneDegree = () => {
    renderFrame(scene);
    const before = cameras.controlYaw;
    cameras.look(1, 0, "stick");
    cameras.update(0.01);
    return cameras.controlYaw - before;
  };
  expect(turnOfOneDegree()).toBeCloseTo(0.6, 6);
  addBox(scene, near, [4, 4, 0.2]);
  expect(turnOfOneDegree()).toBeCloseTo(1, 6);
});
