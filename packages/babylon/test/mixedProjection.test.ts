import { Camera } from "@babylonjs/core/Cameras/camera.js";
import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import "@babylonjs/core/Culling/ray.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { describe, expect, test } from "@jest/globals";
import {
  addBox,
  addWall,
  createScene,
  expectNear,
  follow,
  onScreen,
  renderFrame,
} from "../../../test-support/havokScene.js";

const ASPECT = 16 / 9;
const DEEP = { type: "Lens", fov: 90, near: 0.5, far: 100 };
const FLAT = { ...DEEP, orthoHeight: 6 };

/** Half the height of a view that is `weight` of the way from DEEP to FLAT. */
const halfHeight = (depth, weight) => (1 - weight) * depth + weight * 3;

const switching = (blend, rigs = { deep: { nodes: [DEEP] }, flat: { nodes: [FLAT] } }) => ({
  parameters: { rig: "deep" },
  director: { type: "PriorityQueue", entries: Object.keys(rigs).map((rig) => ({ rig, when: `rig == '${rig}'` })) },
  transitions: [{ blend: { duration: 1, ...blend } }],
  rigs,
});

describe.each([false, true])("right-handed: %s", (rightHanded) => {
  /** The camera is at the origin, and looks along +Z. */
  function start(asset = switching({ type: "Linear" }), options = {}, scene = createScene({ rightHanded })) {
    const { cameras, context } = follow(scene, { asset, target: Vector3.Zero(), autoUpdate: false, ...options });
    cameras.update(0);
    const go = (rig, seconds) => {
      context.set("rig", rig);
      cameras.update(seconds);
    };
    return { scene, cameras, context, go };
  }

  const topRight = (depth, half) => new Vector3((rightHanded ? -half : half) * ASPECT, half, depth);

  function expectWeight({ camera, pose }, weight) {
    expectNear(pose.orthoWeight, weight, 1e-9);
    for (const depth of [0.5, 4, 90]) expectNear(onScreen(camera, topRight(depth, halfHeight(depth, weight))), [1, 1]);
  }

  const quintic = (t) => t ** 3 * (10 - 15 * t + 6 * t * t);

  test.each([
    ["Linear", (t) => t],
    ["Inertial", quintic],
  ])("a %s blend goes to an orthographic view and back with no jump", (type, curve) => {
    const { cameras, go } = start(switching({ type }));
    for (const rig of ["flat", "deep"]) {
      for (let step = 1; step <= 8; step++) {
        go(rig, 1 / 8);
        expectWeight(cameras, rig === "flat" ? curve(step / 8) : 1 - curve(step / 8));
        expectNear(cameras.camera.position, [0, 0, 0]);
      }
      expect(cameras.camera.mode).toBe(rig === "flat" ? Camera.ORTHOGRAPHIC_CAMERA : Camera.PERSPECTIVE_CAMERA);
      go(rig, 1);
      go(rig, 1);
    }
    expect(cameras.pose.orthoHeight).toBe(0);
  });

  test("of three rigs, the orthographic ones share the height by their weights", () => {
    const rigs = { deep: { nodes: [DEEP] }, flat: { nodes: [FLAT] }, tall: { nodes: [{ ...DEEP, orthoHeight: 18 }] } };
    const { cameras, go } = start(switching({ type: "Linear" }, rigs));
    go("flat", 0.25);
    go("tall", 0.25);
    // The weights are 3/8, 3/8 and 1/4.
    expectNear(onScreen(cameras.camera, topRight(10, (3 / 8) * 10 + (3 / 8) * 3 + 9 / 4)), [1, 1]);
  });

  test.each([
    [false, false, [-1, 1]],
    [true, false, [0, 1]],
    [false, true, [1, -1]],
    [true, true, [1, 0]],
  ])("the planes stay put (half range: %s, reversed: %s)", (isNDCHalfZRange, useReverseDepthBuffer, range) => {
    const scene = createScene({ rightHanded });
    Object.assign(scene.getEngine(), { isNDCHalfZRange, useReverseDepthBuffer });
    const { cameras, go } = start(undefined, {}, scene);
    go("flat", 0.7);
    const matrix = cameras.camera.getViewMatrix().multiply(cameras.camera.getProjectionMatrix());
    expectNear(
      [0.5, 100].map((depth) => Vector3.TransformCoordinates(new Vector3(0, 0, depth), matrix).z),
      range,
    );
  });

  test("picking, culling and a fresh projection all follow the blend", () => {
    const { scene, cameras, go } = start();
    go("flat", 0.5);
    // Out of the perspective view, and near the corner of the mixed one.
    const box = CreateBox("box", { size: 0.1 }, scene);
    box.position = topRight(1, 0.9 * halfHeight(1, 0.5));
    cameras.camera.getProjectionMatrix(true);
    renderFrame(scene);
    expectWeight(cameras, 0.5);
    expect(cameras.camera.isInFrustum(box)).toBe(true);
    expect(scene.createPickingRay(0.95 * 1600, 0.05 * 900, Matrix.Identity()).intersectsMesh(box).hit).toBe(true);
  });

  test("LookAt holds its place on screen in a mix", () => {
    const asset = {
      parameters: { flatness: 0 },
      rigs: {
        main: {
          nodes: [
            { type: "Mix", value: "flatness", rigs: [{ rig: "deep" }, { rig: "flat" }] },
            { type: "LookAt", target: "enemy", screen: [0.5, -0.3], time: 0 },
          ],
        },
        deep: { nodes: [DEEP] },
        flat: { nodes: [FLAT] },
      },
    };
    const { cameras, context } = start(asset);
    const enemy = new Vector3(4, 2, 7);
    context.setTarget("enemy", enemy);
    for (const flatness of [0, 0.01, 0.4, 0.99, 1]) {
      context.set("flatness", flatness);
      cameras.update(0.1);
      expectNear(onScreen(cameras.camera, enemy), [0.5, -0.3]);
    }
  });

  test("the room kept from a wall shrinks with the perspective share, down to `radius`", () => {
    const scene = createScene({ rightHanded });
    addWall(scene, { face: -8 });
    const arm = { type: "BoomArm", length: 12, pitch: 0 };
    const occlusion = { type: "Occlusion", recoveryTime: 0 };
    const rigs = { deep: { nodes: [arm, DEEP, occlusion] }, flat: { nodes: [arm, FLAT, occlusion] } };
    const { cameras, go } = start(switching({ type: "Linear" }, rigs), {}, scene);
    const corner = Math.hypot(0.5, 0.5, 0.5 * ASPECT);
    for (let step = 1; step <= 4; step++) {
      go("flat", 1 / 4);
      expectNear(cameras.pose.position.z + 8, corner + (0.25 - corner) * (step / 4), 0.03);
    }
  });

  test.each(["before", "after"])("an orthographic lens %s Occlusion stays put over a bare floor", (order) => {
    const scene = createScene({ rightHanded });
    addBox(scene, [0, -2, 0], [100, 1, 100]);
    const arm = { type: "BoomArm", length: 12, pitch: 0 };
    const pair = [{ ...DEEP, orthoHeight: 10 }, { type: "Occlusion" }];
    const rigs = {
      deep: { nodes: [arm, { type: "Occlusion" }, DEEP] },
      flat: { nodes: [arm, ...(order === "before" ? pair : pair.reverse())] },
    };
    const { cameras, go } = start(switching({ type: "Linear" }, rigs), {}, scene);
    for (let step = 1; step <= 24; step++) {
      go("flat", 1 / 20);
      expectNear(cameras.pose.position, [0, 0, -12]);
    }
    expect(cameras.pose.orthoWeight).toBe(1);
  });

  test("dispose in mid-blend gives a camera its own projection back", () => {
    const scene = createScene({ rightHanded });
    const camera = Object.assign(new FreeCamera("mine", Vector3.Zero(), scene), {
      fov: Math.PI / 2,
      minZ: 0.5,
      maxZ: 100,
    });
    const own = [...camera.getProjectionMatrix().m];
    const { cameras, go } = start(undefined, { camera }, scene);
    go("flat", 0.5);
    cameras.dispose();
    expect([...camera.getProjectionMatrix().m]).toEqual(own);
    expect([...camera.getProjectionMatrix(true).m]).toEqual(own);
  });

  test("an endless camera gets a far plane while it is orthographic", () => {
    const scene = createScene({ rightHanded });
    const camera = Object.assign(new FreeCamera("mine", Vector3.Zero(), scene), { maxZ: 0 });
    const rigs = { deep: { nodes: [] }, flat: { nodes: [{ type: "Lens", orthoHeight: 6 }] } };
    const { go } = start(switching({ type: "Linear" }, rigs), { camera }, scene);
    const box = CreateBox("box", {}, scene);
    box.position.z = 5000;
    box.computeWorldMatrix(true);
    for (const rig of ["flat", "flat", "deep", "deep"]) {
      go(rig, 0.5);
      expect(camera.isInFrustum(box)).toBe(true);
    }
    expect(camera.maxZ).toBe(0);
  });
});
