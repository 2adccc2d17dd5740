import { test } from "@jest/globals";
import { Actor, arm, expectNear, rigOf, stage } from "../stage.js";

// The target faces +X, pitched 30° down.
const [sin, cos] = [0.5, Math.sqrt(3) / 2];

test.each([
  [undefined, [3, 2, -1]],
  ["heading", [3, 2, -1]],
  ["world", [1, 2, 3]],
  ["target", [2 * sin + 3 * cos, 2 * cos - 3 * sin, -1]],
])("moves the pose in space %s", (space, expected) => {
  const node = { type: "Offset", offset: [1, 2, 3], ...(space && { space }) };
  const { system } = stage(rigOf(node), { hero: new Actor().face(90, 30) });
  expectNear(system.pose.position, expected);
  expectNear(system.pose.pivot, expected);
});

test("camera space is the pose's rotation so far, and the arm's pivot stays", () => {
  const { system } = stage(rigOf(arm({ yaw: 90 }), { type: "Offset", offset: [1, 2, 3], space: "camera" }));
  expectNear(system.pose.position, [-1, 2, -1]);
  expectNear(system.pose.pivot, [0, 0, 0]);
});

test.each([
  ["heading", -1],
  ["world", 1],
])("in a right-handed scene, 1 m along the first axis of %s space is x = %d", (space, x) => {
  const { step } = stage(rigOf({ type: "Offset", offset: [1, 2, 3], space }), { options: { rightHanded: true } });
  expectNear(step(), [x, 2, 3]);
});
