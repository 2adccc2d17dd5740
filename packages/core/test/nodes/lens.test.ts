import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { describe, expect, test } from "@jest/globals";
import { arm, DEGREE, issuesOf, linear, rigOf, stage, switchable } from "../stage.js";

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

describe("aspectRatio", () => {
  const options = { aspectRatio: 2 };
  const shaped = (aspectRatio) => ({ type: "Lens", aspectRatio });
  const across = { type: "Lens", fov: 90, fovAxis: "horizontal" };

  test.each<[object[], number]>([
    [[{ ...across, aspectRatio: 4 }], 4],
    [[shaped(1), across], 1],
    [[shaped(4), shaped(0), across], 2],
  ])("with %j a horizontal fov spans a picture of shape %d", (nodes, shape) => {
    const { system } = stage(rigOf(...nodes), { options });
    expect(system.pose.fov).toBeCloseTo((2 * Math.atan(1 / shape)) / DEGREE, 6);
    expect(system.aspectRatio).toBe(2);
  });

  test("LookAt places its target in the picture, whatever the view's shape", () => {
    const lookAt = { type: "LookAt", screen: [0.5, 0] };
    const { system, step } = stage(rigOf({ ...shaped(1), fov: 90 }, arm(), lookAt), { options });
    for (system.aspectRatio of [2, 0.5]) {
      const seen = Vector3.Zero().subtract(step(0.01)).applyRotationQuaternion(system.pose.rotation.conjugate());
      expect(seen.x / seen.z).toBeCloseTo(0.5, 6);
    }
  });

  test("a blend changes the shape by the same factor in each step, there and back", () => {
    const rigs = { play: { nodes: [] }, film: { nodes: [shaped(8)] } };
    const { system, step } = stage(switchable(rigs, { transitions: [{ blend: linear(1) }] }), { options });
    const shapes = ["film", "film", "play", "play"].map((rig) => (step(0.5, { rig }), system.inspect().aspectRatio));
    expect(shapes).toEqual([4, 8, 4, 2].map((shape) => expect.closeTo(shape, 6)));
  });

  test("a rig on a higher layer sets the shape for all", () => {
    const rigs = { main: { nodes: [shaped(1)] }, film: { nodes: [shaped(3)] } };
    const { system, play } = stage({ rigs, layers: { visual: ["film"] } }, { options });
    play(2);
    expect(system.inspect().aspectRatio).toBeCloseTo(3, 6);
  });

  test("a shape below 0 is refused", () => {
    expect(issuesOf(rigOf(shaped(-1)))).toMatchObject([{ message: "Must be at least 0, not -1." }]);
  });
});
