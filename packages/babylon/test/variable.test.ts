import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { describe, expect, test } from "@jest/globals";
import { CameraSystem } from "babylon-gameplay-cameras";
import { createCameraSystem, setNode } from "babylon-gameplay-cameras/lean";
import { assetOf, createScene, renderFrame } from "../../../test-support/havokScene.js";

const set = (name, value) => ({ type: "Set", name, value });
const second = { type: "Linear" as const, duration: 1 };

describe.each([
  ["CameraSystem", (scene) => new CameraSystem(scene)],
  ["the lean system", (scene) => createCameraSystem(scene, { nodes: [setNode] })],
])("variable() of %s", (_, create) => {
  function start(asset) {
    const scene = createScene();
    const cameras = create(scene);
    const player = cameras.push(asset, { target: Vector3.Zero() });
    renderFrame(scene);
    const after = (dt, name) => (renderFrame(scene, dt), cameras.variable(name));
    return { cameras, player, after };
  }

  test("gives each name its own value, and 0 for one that nothing sets", () => {
    const { cameras } = start(assetOf(set("fog", 3), set("rain", -2)));
    expect(["fog", "rain", "snow"].map((name) => cameras.variable(name))).toEqual([3, -2, 0]);
  });

  test("blends with the rigs, from and to 0 where one does not set it", () => {
    const { cameras, after } = start(assetOf(set("fog", 2), set("rain", 8)));
    const shot = cameras.push(assetOf(set("fog", 10), set("snow", 4)), { target: Vector3.Zero(), blend: second });
    expect(after(0.25, "fog")).toBeCloseTo(4);
    expect(cameras.variable("rain")).toBeCloseTo(6);
    expect(cameras.variable("snow")).toBeCloseTo(1);
    expect(after(1, "rain")).toBe(0);
    shot.remove({ blend: second });
    expect(after(0.5, "snow")).toBeCloseTo(2);
  });

  test("is what the last layer leaves, and is ready for observers", () => {
    const digit = (value) => ({ nodes: [set("code", `var.code * 10 + ${value}`)] });
    const { cameras, after } = start({
      layers: { base: ["first"], global: ["third"], visual: ["fourth"] },
      rigs: { main: digit(2), first: digit(1), third: digit(3), fourth: digit(4) },
    });
    let seen;
    cameras.onPoseUpdatedObservable.add(() => (seen = cameras.variable("code")));
    expect(after(2, "code")).toBeCloseTo(1234);
    expect(seen).toBeCloseTo(1234);
  });

  test("is 0 once the last context is removed", () => {
    const { player, after } = start(assetOf(set("fog", 3)));
    player.remove();
    expect(after(0.1, "fog")).toBe(0);
  });
});
