import { createRequire } from "node:module";
import { ArcRotateCamera } from "@babylonjs/core/Cameras/arcRotateCamera.js";
import { Camera } from "@babylonjs/core/Cameras/camera.js";
import { FollowCamera } from "@babylonjs/core/Cameras/followCamera.js";
import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import { RenderTargetTexture } from "@babylonjs/core/Materials/Textures/renderTargetTexture.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { afterEach, describe, expect, jest, test } from "@jest/globals";
import { CameraSystem } from "babylon-gameplay-cameras";
import {
  addBox,
  addWall,
  armLength,
  assetOf,
  createScene,
  enableHavok,
  expectNear,
  follow,
  renderFrame,
  standardAsset,
  viewOf,
} from "../../../test-support/havokScene.js";

afterEach(() => jest.restoreAllMocks());

const clock = assetOf({ type: "Offset", offset: ["rig.time", 0, 0], space: "world" });
const adoptable = {
  "a FreeCamera": (scene) => new FreeCamera("old", Vector3.Zero(), scene),
  "an ArcRotateCamera": (scene) => new ArcRotateCamera("old", 1, 1, 9, Vector3.Zero(), scene),
};
const logged = (level) => jest.spyOn(Logger, level).mockImplementation(() => {}).mock.calls;

describe("Attach to a FollowCamera", () => {
  const walk = (attach) => {
    const scene = createScene();
    const hero = CreateBox("hero", {}, scene);
    const old = new FollowCamera("old", new Vector3(0, 4, 12), scene, hero);
    const shown = attach(scene, old);
    for (let frame = 0; frame < 60; frame++) {
      hero.position.x += 1 / 3;
      hero.computeWorldMatrix(true);
      renderFrame(scene);
    }
    return shown.position;
  };
  const attached = (scene, old, viewport?) =>
    follow(scene, { asset: assetOf({ type: "Attach" }), target: old, viewport }).cameras;

  test.each([
    ["one system", (scene, old) => attached(scene, old).camera],
    [
      "two contexts",
      (scene, old) => {
        const cameras = attached(scene, old);
        cameras.push(assetOf({ type: "Attach" }), { target: old });
        return cameras.camera;
      },
    ],
    [
      "two systems",
      (scene, old) => [0, 0.5].map((x) => attached(scene, old, { x, y: 0, width: 0.5, height: 1 }))[1].camera,
    ],
  ])("from %s follows as that camera does when it is active", (_, attach) => {
    const alone = walk((_scene, old) => old);
    expect(alone.x).toBeGreaterThan(15);
    expectNear(walk(attach), alone);
  });
});

describe("time", () => {
  test("passes with no beginFrame, as the page's clock does", () => {
    const scene = createScene();
    const { cameras } = follow(scene, { asset: clock });
    const now = jest.spyOn(performance, "now");
    for (const milliseconds of [1000, 1250, 1750]) {
      now.mockReturnValue(milliseconds);
      scene.render();
    }
    expectNear(cameras.pose.position.x, 0.75);
  });

  test("passes once in a frame that draws the scene twice", () => {
    const scene = createScene();
    const { cameras } = follow(scene, { asset: clock });
    for (let frame = 0; frame < 2; frame++) {
      scene.getEngine().beginFrame();
      renderFrame(scene, 0.25);
      renderFrame(scene, 0.25);
      scene.getEngine().endFrame();
    }
    expectNear(cameras.pose.position.x, 0.5);
  });
});

describe.each(Object.keys(adoptable))("%s that is adopted", (kind) => {
  test("has not moved once its lag has died away, and has when the hero does", () => {
    const scene = createScene();
    const camera = adoptable[kind](scene);
    const asset = assetOf({ type: "Lag", time: 0.1 }, { type: "BoomArm", yaw: 33 });
    const { target } = follow(scene, { camera, asset });
    target.position.x = 1;
    renderFrame(scene);
    target.position.x = 0;
    renderFrame(scene);
    expect(camera.hasMoved).toBe(true);
    for (let frame = 0; frame < 150; frame++) renderFrame(scene);
    expect(camera.hasMoved).toBe(false);
  });

  test.each([false, true])("with a stereo rig has an eye on each side of this frame's pose (%s)", (rightHanded) => {
    const scene = createScene({ rightHanded });
    const camera = adoptable[kind](scene);
    camera.setCameraRigMode(Camera.RIG_MODE_STEREOSCOPIC_SIDEBYSIDE_PARALLEL, { interaxialDistance: 0.0637 });
    const { cameras, target } = follow(scene, { camera, asset: standardAsset({}, { type: "Rotate", roll: 20 }) });
    for (let frame = 0; frame < 3; frame++) {
      target.position.x += 5;
      cameras.look(30, 10);
      renderFrame(scene);
    }
    const [left, right] = camera.rigCameras.map(viewOf);
    const whole = viewOf(camera);
    for (const part of ["position", "forward", "up"]) {
      expectNear(Vector3.Center(left[part], right[part]), whole[part], 0.002);
    }
    expect(Vector3.Distance(left.position, right.position)).toBeGreaterThan(0.03);
  });

  test("gets back its own controls and methods, unless the game has detached them", () => {
    for (const isDetached of [false, true]) {
      const scene = createScene();
      const camera = adoptable[kind](scene);
      camera.attachControl();
      const { cameras } = follow(scene, { camera });
      renderFrame(scene);
      if (isDetached) camera.detachControl();
      cameras.dispose();
      expect([camera.inputs.attachedToElement, Object.hasOwn(camera, "detachControl")]).toEqual([!isDetached, false]);
    }
  });
});

test("a camera that draws to a texture is framed for that texture, in the frame that is drawn", () => {
  const scene = createScene();
  const { cameras, target } = follow(scene, { asset: standardAsset({}, { type: "Lens", orthoHeight: 2 }) });
  cameras.camera.outputRenderTarget = new RenderTargetTexture("screen", { width: 100, height: 200 }, scene);
  target.position.x = 7;
  renderFrame(scene);
  expectNear([cameras.camera.orthoRight, viewOf(cameras.camera).position.x], [0.5, 7]);
});

describe("a canvas that collapses", () => {
  const resize = (scene, renderWidth, renderHeight) =>
    Object.assign(scene.getEngine()._options, { renderWidth, renderHeight });

  test.each([
    [1600, 1],
    [1600, 30],
    [1, 900],
    [0, 0],
  ])("to %i by %i for a moment leaves the camera where it is", (width, height) => {
    const scene = createScene();
    addBox(scene, [0, -0.5, 0], [400, 1, 400]);
    const { cameras } = follow(scene);
    renderFrame(scene);
    resize(scene, width, height);
    for (let frame = 0; frame < 5; frame++) renderFrame(scene);
    expectNear([...cameras.pose.position.asArray(), cameras.aspectRatio], [0, 1.5, -4, 16 / 9]);
  });

  test("to a strip that lasts is framed as a strip", () => {
    const scene = createScene();
    const { cameras } = follow(scene);
    renderFrame(scene);
    resize(scene, 1600, 100);
    for (let frame = 0; frame < 40; frame++) renderFrame(scene);
    expect(cameras.aspectRatio).toBe(16);
  });
});

test("what comes from the babylonjs package is refused as a second copy", () => {
  const other = createRequire(import.meta.url)("babylonjs");
  other.Logger.LogLevels = other.Logger.ErrorLogLevel;
  const scene = new other.Scene(new other.NullEngine());
  const mesh = new other.Mesh("hero", scene);
  const { cameras } = follow(createScene());
  for (const call of [
    () => cameras.push(clock, { target: mesh }),
    () => cameras.push(clock, { target: { node: mesh } }),
    () => cameras.push(clock, { target: new other.Vector3() }),
    () => cameras.setZone("hall", mesh),
    () => new CameraSystem(scene, { camera: new other.FreeCamera("old", new other.Vector3(), scene) }),
  ]) {
    expect(call).toThrow(/second copy of Babylon\.js.*babylon-gameplay-cameras\/script/);
  }
  scene.getEngine().dispose();
});

test.each([false, true])("a game with only checkCollisions is told what to do (Havok on: %s)", (physics) => {
  const warnings = logged("Warn");
  const scene = createScene({ physics });
  const wall = CreateBox("wall", { width: 20, height: 20, depth: 1 }, scene);
  Object.assign(wall, { checkCollisions: true, position: new Vector3(0, 0, -2.5) });
  const { cameras } = follow(scene);
  for (let frame = 0; frame < 300; frame++) renderFrame(scene);
  expect(warnings).toEqual([[expect.stringMatching(/checkCollisions.*collider.*adopting\.md/)]]);

  if (!physics) enableHavok(scene);
  for (const mesh of scene.meshes) if (mesh.checkCollisions) cameras.obstacles.set(mesh, { collider: "mesh" });
  renderFrame(scene);
  expectNear(armLength(cameras), 1.75, 0.02);
  expect(warnings).toHaveLength(1);
});

test.each([
  ["Keeping out of walls", 4, (scene) => [scene.getPhysicsEngine().getPhysicsPlugin(), "_floatingOriginWorldRadius"]],
  ["Pointer input", 1.75, (scene) => [scene._inputManager, "_addCameraPointerObserver"]],
])("in a Babylon that lacks what it needs, %s is reported once and the rest runs", (feature, length, find) => {
  const [errors, warnings] = [logged("Error"), logged("Warn")];
  const scene = createScene();
  addWall(scene);
  const [owner, member] = find(scene);
  owner[member] = undefined;
  const { cameras } = follow(scene);
  for (let frame = 0; frame < 3; frame++) cameras.update(0.1);
  expect(errors).toEqual([
    [expect.stringContaining(`${feature} is off, because Babylon.js ${AbstractEngine.Version}`)],
  ]);
  expect(warnings).toEqual([]);
  expectNear(armLength(cameras), length, 0.02);
});
