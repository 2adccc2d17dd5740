import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import "@babylonjs/core/Materials/standardMaterial.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import "@babylonjs/core/Physics/joinedPhysicsEngineComponent.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import { Scene } from "@babylonjs/core/scene.js";
import HavokPhysics from "@babylonjs/havok";
import { afterEach, expect } from "@jest/globals";
import { CameraSystem } from "babylon-gameplay-cameras";

const wasmPath = createRequire(import.meta.url).resolve("@babylonjs/havok/lib/esm/HavokPhysics.wasm");
export const havok = await HavokPhysics({ wasmBinary: new Uint8Array(readFileSync(wasmPath)).buffer });

// Every engine would log its version.
Logger.LogLevels = Logger.WarningLogLevel | Logger.ErrorLogLevel;

const engines = [];
afterEach(() => engines.splice(0).forEach((engine) => engine.dispose()));

/** A headless 1600 x 900 scene with real Havok and no gravity. It is disposed after the test. */
export function createScene({ rightHanded = false, physics = true, largeWorld = false } = {}) {
  const engine = new NullEngine({
    renderWidth: 1600,
    renderHeight: 900,
    textureSize: 256,
    deterministicLockstep: false,
    lockstepMaxSteps: 1,
    useLargeWorldRendering: largeWorld,
  });
  engines.push(engine);
  const scene = new Scene(engine, { useFloatingOrigin: largeWorld });
  scene.useRightHandedSystem = rightHanded;
  if (physics) enableHavok(scene);
  return scene;
}

export function enableHavok(scene) {
  scene.enablePhysics(Vector3.Zero(), new HavokPlugin(true, havok));
}

/** Runs one whole frame: animations, physics, observers and drawing. */
export function renderFrame(scene, dt = 1 / 60) {
  scene.getEngine().getDeltaTime = () => dt * 1000;
  scene.render();
}

/** A box with a body, static unless it has a mass. */
export function addBox(scene, center, size, { type = PhysicsShapeType.BOX, mass = 0 } = {}) {
  const box = CreateBox("box", { width: size[0], height: size[1], depth: size[2] }, scene);
  box.position.fromArray(center);
  new PhysicsAggregate(box, type, { mass }, scene);
  return box;
}

/** A wall behind the origin. With its face at z = -2, the standard rig's arm is 1.75. */
export function addWall(scene, { face = -2, type = PhysicsShapeType.BOX } = {}) {
  return addBox(scene, [0, 0, face - 0.5], [20, 20, 1], { type });
}

export const assetOf = (...nodes) => ({ rigs: { main: { nodes } } });

/** With its target at the origin, the camera is at (0, 1.5, -4). */
export function standardAsset(arm = {}, ...moreNodes) {
  return assetOf(
    { type: "Offset", offset: [0, 1.5, 0] },
    { type: "BoomArm", length: 4, pitch: 0, minLength: 1, maxLength: 8, ...arm },
    { type: "Occlusion", radius: 0.25 },
    ...moreNodes,
  );
}

/** A system that follows a target, by default a new mesh at the origin. A fault in a rig fails the test. */
export function follow(scene, { asset = standardAsset(), target = CreateBox("hero", {}, scene), ...options } = {}) {
  const cameras = new CameraSystem(scene, options);
  cameras.onErrorObservable.add((error) => expect(error).toBeUndefined());
  return { cameras, target, context: cameras.push(asset, { target }) };
}

export const armLength = (cameras) => Vector3.Distance(cameras.pose.position, cameras.pose.pivot);

/** Where a point is drawn, as fractions of the view from its centre: right and up, each from -1 to 1. */
export function onScreen(camera, point) {
  const { x, y } = Vector3.TransformCoordinates(point, camera.getViewMatrix().multiply(camera.getProjectionMatrix()));
  return [x, y];
}

/** The eye, view direction and up that the view matrix stands for. */
export function viewOf(camera) {
  const world = Matrix.Invert(camera.getViewMatrix());
  const lookAxis = Vector3.Forward(camera.getScene().useRightHandedSystem);
  return {
    position: world.getTranslation(),
    forward: Vector3.TransformNormal(lookAxis, world),
    up: Vector3.TransformNormal(Vector3.Up(), world),
  };
}

/** Compares numbers, vectors or arrays of numbers. */
export function expectNear(actual, expected, tolerance = 0.001) {
  const [got, wanted] = [actual, expected].map((value) => value.asArray?.() ?? [value].flat());
  expect(got.map((value, i) => (Math.abs(value - wanted[i]) <= tolerance ? wanted[i] : value))).toEqual(wanted);
}
