import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { expect, test } from "@jest/globals";
import { describeGap, gapBetween, sizeOf } from "../src/panels/recording/gaps.js";

const view = { position: Vector3.Zero(), rotation: Quaternion.Identity(), fov: 60, orthoHeight: 0 };
const turned = (axis) => Quaternion.RotationAxis(axis, Math.PI / 6);

test.each([
  ["place", { position: new Vector3(3, 0, 4) }, "5.000 m", 5],
  ["direction", { rotation: turned(Vector3.Up()) }, "30.0° turn", 2],
  ["roll", { rotation: turned(Vector3.Forward()).scale(-1) }, "30.0° turn", 2],
  ["field of view", { fov: 90 }, "30.0° fov", 2],
  ["place and lens", { position: Vector3.Up(), fov: 90 }, "30.0° fov, 1.000 m", 3],
  ["orthographic height", { orthoHeight: 8 }, "8.00 m of view", 8],
])("a comparison sees a change of %s", (_, change, text, size) => {
  const gap = gapBetween(view, { ...view, ...change });
  expect(describeGap(gap).join(", ")).toBe(text);
  expect(sizeOf(gap)).toBeCloseTo(size, 6);
});
