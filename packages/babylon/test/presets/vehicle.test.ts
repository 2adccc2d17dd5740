import { readFileSync } from "node:fs";
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import { describe, expect, test } from "@jest/globals";
import { createScene, follow, viewOf } from "../../../../test-support/havokScene.js";

const asset = readFileSync(new URL("../../../../presets/vehicle.json", import.meta.url), "utf8");

function start(scene = createScene()) {
  const { cameras, target } = follow(scene, { asset });
  cameras.update(0);
  const drive = (seconds, speed, { yawRate = 0, each = () => {}, dt = 1 / 60 } = {}) => {
    for (let frame = 0; frame < Math.round(seconds / dt); frame++) {
      const yaw = (target.rotation.y += (yawRate * dt * Math.PI) / 180);
      target.position.addInPlaceFromFloats(speed * dt * Math.sin(yaw), 0, speed * dt * Math.cos(yaw));
      each();
      cameras.update(dt);
    }
  };
  return { cameras, target, drive };
}

test("the view trails a steady turn by 0.4 s", () => {
  const { cameras, drive } = start();
  drive(4, 15, { yawRate: 30 });
  expect(cameras.controlYaw).toBeCloseTo(120 - 30 * 0.4, 1);
});

test("a look around stays while parked, and recentres on the move", () => {
  const { cameras, drive } = start();
  cameras.look(170, 20);
  drive(3, 0);
  expect(cameras.controlYaw).toBeCloseTo(170, 3);
  drive(3, 8);
  expect(cameras.controlYaw).toBeCloseTo(0, 1);
});

test("it turns round for real reversing, not for shunting, and holds until the car stops", () => {
  const { cameras, drive } = start();
  drive(2, -3);
  expect(cameras.weight("reverse")).toBe(0);
  drive(0.1, -5);
  drive(3, -1);
  expect(Math.abs(cameras.controlYaw)).toBeCloseTo(180, 1);
  drive(1, 0);
  expect(cameras.controlYaw).toBeCloseTo(0, 1);
});

test.each([1, 0])("speed widens and shakes the view by a motionScale of %d, and a crash does not snap it", (scale) => {
  const { cameras, drive } = start();
  cameras.motionScale = scale;
  let sway = 0;
  drive(3, 28, { each: () => (sway = Math.max(sway, Math.abs(viewOf(cameras.camera).forward.x))) });
  expect(sway > 1e-4).toBe(scale === 1);
  expect(cameras.pose.fov).toBeCloseTo(58 + 14 * scale, 3);
  drive(1 / 30, 0);
  expect(cameras.pose.fov).toBeGreaterThan(57.5 + 14 * scale);
  drive(1, 0);
  expect(cameras.pose.fov).toBeCloseTo(58, 3);
});

/** A 45° ridge, 20 m high, with a sharp crest at z = 40. */
const heightAt = (z) => Math.max(0, 20 - Math.abs(z - 40));

test.each([
  [28, 0, 1 / 30],
  [28, 7, 1 / 144],
  [3, 7, 1 / 60],
  [-8, 0, 1 / 60],
])("looking fully up at %d m/s, turning %d° a frame, it stays above a steep ridge", (speed, spin, dt) => {
  const scene = createScene();
  const ground = CreateGround("ground", { width: 200, height: 200, subdivisions: 10 }, scene);
  const positions = ground.getVerticesData("position");
  for (let index = 0; index < positions.length; index += 3) positions[index + 1] = heightAt(positions[index + 2]);
  ground.setVerticesData("position", positions);
  new PhysicsAggregate(ground, PhysicsShapeType.MESH, { mass: 0 }, scene);

  const { cameras, target, drive } = start(scene);
  if (speed < 0) target.rotation.y = Math.PI;
  let lowest = Infinity;
  const each = () => {
    const { y, z } = cameras.pose.position;
    const nearby = [-0.1, 0.1].map((step) => heightAt(z + step));
    lowest = Math.min(lowest, y - Math.max(...nearby));
    target.position.y = heightAt(target.position.z);
    cameras.look(spin, -90);
  };
  drive(80 / Math.abs(speed), speed, { each, dt });
  expect(Vector3.Distance(target.position, new Vector3(0, 0, 80))).toBeLessThan(1);
  expect(lowest).toBeGreaterThan(0.25);
  // The ground did stop it.
  expect(lowest).toBeLessThan(0.4);
});

/** Drives along +Z, and gives the farthest that the view turned from that, in degrees. */
function widestTurn(seconds, speedAt, poseAt = (_target, _time) => {}, rate = 60) {
  const { cameras, target, drive } = start();
  drive(1, 20);
  let widest = 0;
  for (let frame = 1; frame <= seconds * rate; frame++) {
    target.position.z += speedAt(frame / rate) / rate;
    poseAt(target, frame / rate);
    cameras.update(1 / rate);
    const { x, z } = viewOf(cameras.camera).forward;
    widest = Math.max(widest, (Math.abs(Math.atan2(x, z)) * 180) / Math.PI);
  }
  return widest;
}

describe.each([30, 144])("at %d Hz", (rate) => {
  test.each([0, 0.1])("a crash that takes %d s and bounces back at 7 m/s does not turn the view", (crush) => {
    const speedAt = (time) => (time < crush ? 20 - (27 * time) / crush : Math.min(-7 + 2 * time, 0));
    expect(widestTurn(4, speedAt, undefined, rate)).toBeLessThan(1);
  });

  test("hard braking into reverse turns the view at once, and reversing out of a crash in the end", () => {
    expect(widestTurn(2.3, (time) => Math.max(20 - 20 * time, -8), undefined, rate)).toBeGreaterThan(170);
    expect(widestTurn(3.5, () => -7, undefined, rate)).toBeGreaterThan(170);
  });

  test.each([
    ["a backflip", [-1, 0, 0]],
    ["a crooked backflip", [-1, 0.15, 0.1]],
    ["a front flip", [1, -0.1, 0]],
    ["a barrel roll", [0, 0, 1]],
  ])("%s at 20 m/s leaves the view along the road", (_, axis) => {
    const flip = (target, time) => {
      const share = Math.min(time / 2, 1);
      target.position.y = 20 * share * (1 - share);
      target.rotationQuaternion = Quaternion.RotationAxis(Vector3.FromArray(axis), 2 * Math.PI * share);
    };
    expect(widestTurn(3, () => 20, flip, rate)).toBeLessThan(20);
  });
});

test("what flies on upside down after half a loop has turned round", () => {
  const loop = (target, time) => (target.rotation.x = -Math.PI * Math.min(time, 1));
  const { cameras, target } = start();
  for (let frame = 1; frame <= 360; frame++) {
    loop(target, frame / 60);
    target.position.addInPlaceFromFloats(0, -Math.sin(target.rotation.x) / 3, Math.cos(target.rotation.x) / 3);
    cameras.update(1 / 60);
  }
  expect([Math.abs(cameras.controlYaw), cameras.weight("reverse")]).toEqual([expect.closeTo(180, 0), 0]);
});
