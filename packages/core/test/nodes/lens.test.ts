import { expect, test } from "@jest/globals";
import { DEGREE, rigOf, stage } from "../stage.js";

test.each<[object[], object]>([
  [[{}], {}],
  [[{ fov: 45, near: 0.5 }, { far: 200 }], { fov: 45, near: 0.5, far: 200 }],
  [[{ fov: 45 }, { fovOffset: 5 }, { fovOffset: 2 }], { fov: 52 }],
  [[{ fov: 45, fovOffset: 5 }], { fov: 50 }],
  [[{ fov: 90, fovAxis: "horizontal" }], { fov: (2 * Math.atan(1 / 2)) / DEGREE }],
  [[{ orthoHeight: 12 }], { orthoHeight: 12 }],
])("%j sets only what it names", (lenses, changes) => {
  const { system } = stage(rigOf(...lenses.map((lens) => ({ type: "Lens", ...lens }))), {
    options: { aspectRatio: 2 },
  });
  for (const [key, value] of Object.entries({ fov: 60, near: 0.1, far: 10_000, ...changes })) {
    expect(system.pose[key]).toBeCloseTo(value, 6);
  }
});

test("addFovOffset lasts for one frame", () => {
  const { system, step } = stage(rigOf({ type: "Lens", fov: 50 }));
  system.addFovOffset(3);
  system.addFovOffset(4);
  step(0.01);
  expect(system.pose.fov).toBeCloseTo(57);
  step(0.01);
  expect(system.pose.fov).toBeCloseTo(50);
});
