import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { describe, expect, test } from "@jest/globals";
import { CameraSystem, defineNode, parseCameraAsset } from "babylon-gameplay-cameras";
import {
  addWall,
  armLength,
  assetOf,
  createScene,
  expectNear,
  follow,
  renderFrame,
  standardAsset,
} from "../../../test-support/havokScene.js";

const [offset, boomArm, occlusion] = standardAsset().rigs.main.nodes;

test("timeScale does not slow a smoothed look or zoom", () => {
  const [paused, running] = [0, 1].map((timeScale) => {
    const scene = createScene();
    const { cameras } = follow(scene, { asset: assetOf(offset, { ...boomArm, lookTime: 0.1, zoomTime: 0.1 }) });
    renderFrame(scene);
    cameras.timeScale = timeScale;
    cameras.look(40, 0);
    cameras.zoom(0.5);
    for (let frame = 0; frame < 5; frame++) renderFrame(scene);
    return cameras.pose.position;
  });
  expect(paused.x).toBeLessThan(-0.5);
  expect(paused.asArray()).toEqual(running.asArray());
});

describe("zoom at a wall", () => {
  test.each([
    ["Lag", { type: "Lag", time: 0.2 }],
    ["Offset", { type: "Offset", offset: [0, 0, -2], space: "camera" }],
  ])("never jumps outward during recovery, with %s between the arm and Occlusion", (_, node) => {
    const scene = createScene();
    const wall = addWall(scene);
    const { cameras } = follow(scene, { asset: assetOf(offset, boomArm, node, occlusion) });
    renderFrame(scene);
    wall.dispose();
    renderFrame(scene);
    const shown = armLength(cameras);
    cameras.zoom(0.9);
    cameras.update(0);
    expectNear(armLength(cameras), 0.9 * shown);
  });

  const mixed = (value) => ({
    rigs: {
      main: { nodes: [offset, { type: "Mix", value, rigs: [{ rig: "near" }, { rig: "far" }] }] },
      near: { nodes: [{ ...boomArm, length: 3, minLength: 0.5 }, occlusion] },
      far: { nodes: [{ ...boomArm, length: 6 }, occlusion] },
    },
  });

  test.each([0, 0.3, 0.7])("starts from the length on screen where occluded arms are mixed by %d", (value) => {
    const scene = createScene();
    addWall(scene);
    const { cameras } = follow(scene, { asset: mixed(value) });
    renderFrame(scene);
    renderFrame(scene);
    cameras.zoom(0.6);
    cameras.update(0);
    expectNear(armLength(cameras), 0.6 * 1.75, 0.02);
  });

  test("a saved view brings back the length of mixed arms", () => {
    const { cameras, context } = follow(createScene(), { asset: mixed(0.3) });
    cameras.update(0);
    cameras.update(0);
    context.setView(context.getView());
    cameras.update(0);
    expectNear(armLength(cameras), 3.9);
  });
});

test.each([
  { type: "Attach", position: [0, 1.5, -1.95] },
  {
    type: "Spline",
    points: [
      [-5, 1.5, -1.95],
      [5, 1.5, -1.95],
    ],
  },
])("the guard keeps the camera off a wall after Occlusion and $type", (node) => {
  const scene = createScene();
  addWall(scene);
  const { cameras } = follow(scene, { asset: standardAsset({}, node) });
  renderFrame(scene);
  expectNear(cameras.pose.position, [0, 1.5, -1.75], 0.02);
});

test("the scene's active camera is drawn once when it is given a viewport", () => {
  const scene = createScene();
  const camera = new FreeCamera("mine", Vector3.Zero(), scene);
  const cameras = new CameraSystem(scene, { camera, viewport: { x: 0, y: 0, width: 0.5, height: 1 } });
  expect(scene.activeCameras.map(({ name }) => name)).toEqual(["mine"]);
  cameras.dispose();
  expect(scene.activeCameras).toHaveLength(0);
  expect(scene.activeCamera).toBe(camera);
});

test.each([10, 20])("the far plane stays beyond a near plane that a parameter moves to %d", (near) => {
  const asset = { ...assetOf({ type: "Lens", near: "near", far: 10 }), parameters: { near } };
  const { cameras } = follow(createScene(), { asset });
  cameras.update(0);
  expect(cameras.camera.minZ).toBe(near);
  expect(cameras.camera.maxZ).toBeGreaterThan(near);
});

describe("a fault in the game's code is reported once, and the camera goes on", () => {
  const fail = () => {
    throw new Error("Broken");
  };
  const open = { castSphere: () => false, overlapSphere: () => false };
  const sample = (position) => !!position.set(5, 0, 0);

  test.each([
    ["ignoreTargets", { ...open, ignoreTargets: fail }, { sample }],
    ["a target's lens", open, Object.defineProperty({ sample }, "lens", { get: fail })],
  ])("%s", (_, collision, target) => {
    const scene = createScene();
    const cameras = new CameraSystem(scene, { collision });
    const errors = [];
    cameras.onErrorObservable.add(({ error }) => errors.push(error.message));
    cameras.push(standardAsset(), { target });
    for (let frame = 0; frame < 3; frame++) renderFrame(scene);
    expect(errors).toEqual(["Broken"]);
    expectNear(armLength(cameras), 4);
  });
});

test("an asset's Global rig stays when its context is covered and uncovered between two updates", () => {
  const { rigs } = standardAsset();
  const asset = { rigs: { ...rigs, wide: { nodes: [{ type: "Lens", fov: 90 }] } }, layers: { global: ["wide"] } };
  const { cameras } = follow(createScene(), { asset });
  cameras.update(0);
  cameras.push(standardAsset()).remove();
  cameras.update(0.1);
  expect(cameras.pose.fov).toBe(90);
});

test("an arm on Base keeps its direction and zoom when the target changes", () => {
  const asset = { rigs: { main: { nodes: [] }, orbit: { nodes: [boomArm] } }, layers: { base: ["orbit"] } };
  const { cameras, context } = follow(createScene(), { asset });
  cameras.look(90, 0);
  cameras.zoom(0.5);
  cameras.update(0);
  context.setTarget("target", new Vector3(0, 0, 10));
  cameras.update(1);
  expectNear(cameras.pose.position, [-2, 0, 10]);
});

describe("a target that is disposed before its first update", () => {
  const setUp = (asset, name) => {
    const scene = createScene();
    const { cameras, context, target } = follow(scene, { asset });
    target.position.x = 100;
    cameras.update(0);
    const other = CreateBox("other", {}, scene);
    context.setTarget(name, other);
    other.dispose();
    cameras.update(1);
    return cameras;
  };

  test("leaves the camera where it was", () => {
    expectNear(setUp(standardAsset(), "target").pose.position, [100, 1.5, -4]);
  });

  test("has no distance, and no place to attach to", () => {
    const asset = assetOf({ type: "Attach", target: "enemy" }, { type: "Lens", fov: "60 + distance('enemy')" });
    const { pose } = setUp(asset, "enemy");
    expectNear([pose.fov, pose.position.x], [60, 100]);
  });
});

test.each([30, 240])("the guard's recovery compounds with Occlusion's in closed form, at %d Hz", (rate) => {
  const scene = createScene();
  const wall = addWall(scene);
  const { cameras } = follow(scene, { asset: standardAsset({}, { type: "Offset", offset: [0, 0, -1] }) });
  renderFrame(scene);
  wall.dispose();
  for (let frame = 0; frame < rate / 10; frame++) renderFrame(scene, 1 / rate);
  const left = Math.exp(-0.1 / 0.3);
  expectNear(armLength(cameras), (5 - 2.25 * left) * (1 - left / 2.75), 0.02);
});

describe("with a fixed shot", () => {
  const setUp = (layer) => {
    const shot = { nodes: [{ type: "Attach", position: [0, 5, 0] }] };
    const { cameras, context } = follow(createScene(), { asset: { rigs: { ...standardAsset().rigs, shot } } });
    cameras.update(0);
    const handle = context.addRig("shot", layer);
    cameras.update(1);
    return { cameras, context, handle };
  };

  test("on Main, a view that is set waits for the next arm", () => {
    const { cameras, context, handle } = setUp("main");
    context.setView({ yaw: 90, length: 2 });
    cameras.update(0.1);
    handle.remove();
    cameras.update(1);
    expectNear(cameras.pose.position, [-2, 1.5, 0]);
  });

  test("on Global, the aim stays with the Main rig", () => {
    expectNear(setUp("global").cameras.aimRay.origin, [0, 1.5, -4]);
  });
});

test("a node whose arm cannot be made is reported once, and the last rig stays", () => {
  const arm = () => {
    throw new Error("Broken");
  };
  const nodes = [defineNode({ type: "Crane", description: "Fails.", fields: {}, arm, update: arm })];
  const scene = createScene();
  const cameras = new CameraSystem(scene);
  const errors = [];
  cameras.onErrorObservable.add(({ error }) => errors.push(error.message));
  cameras.push(standardAsset());
  renderFrame(scene);
  cameras.push(parseCameraAsset(assetOf({ type: "Crane" }), { nodes }));
  for (let frame = 0; frame < 3; frame++) renderFrame(scene);
  expect(errors).toEqual(["Broken"]);
  expectNear(cameras.pose.position, [0, 1.5, -4]);
});
