import { readFileSync } from "node:fs";
import { expect, test } from "@jest/globals";
import { createScene, expectNear, follow } from "../../../../test-support/havokScene.js";

const asset = readFileSync(new URL("../../../../presets/first-person.json", import.meta.url), "utf8");

function start() {
  const { cameras, target, context } = follow(createScene(), { asset });
  cameras.update(0);
  /** Returns the eyes' height in each frame. */
  const walk = (seconds, speed) =>
    Array.from({ length: Math.round(seconds * 100) }, () => {
      target.position.z += speed / 100;
      cameras.update(0.01);
      return cameras.pose.position.y;
    });
  return { cameras, context, walk };
}

const range = (heights) => Math.max(...heights) - Math.min(...heights);

test("the eyes turn on the spot, and crouching lowers them without turning them", () => {
  const { cameras, context, walk } = start();
  context.set("eyeHeight", 1.8);
  cameras.look(120, 40);
  walk(1, 0);
  expectNear(cameras.pose.position, [0, 1.8, 0]);
  context.set("crouching", true);
  expect(walk(0.3, 0)[0]).toBeGreaterThan(1.79);
  expectNear(cameras.pose.position, [0, 1, 0]);
  expect(cameras.controlYaw).toBeCloseTo(120, 3);
});

test("the head bobs more with speed, and not in the air", () => {
  const { context, walk } = start();
  const slow = range(walk(5, 1));
  expect(slow).toBeGreaterThan(0.01);
  expect(range(walk(5, 8))).toBeGreaterThan(1.5 * slow);
  context.set("grounded", false);
  walk(0.3, 8);
  expect(range(walk(1, 8))).toBeLessThan(1e-6);
});

test("a sprint widens the view, and a motionScale of 0 stills both that and the bob", () => {
  const { cameras, walk } = start();
  walk(1, 7);
  expect(cameras.pose.fov).toBeCloseTo(76, 3);
  cameras.motionScale = 0;
  expect(range(walk(1, 7))).toBeLessThan(1e-6);
  expect(cameras.pose.fov).toBeCloseTo(68, 3);
});

test("a landing dips the head once", () => {
  const { context, walk } = start();
  context.fire("landed");
  const heights = walk(0.6, 0);
  expectNear(Math.min(...heights), 1.65 - 0.14);
  expectNear(heights.at(-1), 1.65);
});
