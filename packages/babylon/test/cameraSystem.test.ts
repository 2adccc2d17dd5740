import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Observable } from "@babylonjs/core/Misc/observable.js";
import { expect, test } from "@jest/globals";
import { CameraSystem } from "babylon-gameplay-cameras";
import {
  addWall,
  armLength,
  createScene,
  expectNear,
  follow,
  havok,
  renderFrame,
  standardAsset,
} from "../../../test-support/havokScene.js";

const left = { x: 0, y: 0, width: 0.5, height: 1 };
const right = { ...left, x: 0.5 };
const names = (cameras) => cameras.map((camera) => camera.name);

function followNamed(scene, name, viewport) {
  const { cameras } = follow(scene, { viewport });
  cameras.camera.name = name;
  return cameras;
}

test("makes a camera and activates it, then hands back to the one before", () => {
  const scene = createScene();
  new FreeCamera("spare", Vector3.Zero(), scene);
  const before = (scene.activeCamera = new FreeCamera("before", Vector3.Zero(), scene));
  const { cameras } = follow(scene);
  renderFrame(scene);
  expect(scene.activeCamera === cameras.camera).toBe(true);
  expect(CameraSystem.for(cameras.camera) === cameras).toBe(true);
  expect(CameraSystem.for(before)).toBeUndefined();
  expectNear(cameras.camera.globalPosition, [0, 1.5, -4]);

  cameras.dispose();
  cameras.dispose();
  expect(scene.activeCamera.name).toBe("before");
  expect(cameras.camera.isDisposed()).toBe(true);
  expect(CameraSystem.for(cameras.camera)).toBeUndefined();
});

const ORDERS = ["012", "021", "102", "120", "201", "210"];

test.each(["FFF", "FFV", "FVF", "VFF", "FVV", "VFV", "VVF", "VVV"])(
  "full views and viewports made as %s and disposed in any order draw the newest full view, then the viewports",
  (kinds) => {
    for (const order of ORDERS) {
      const scene = createScene({ physics: false });
      new FreeCamera("spare", Vector3.Zero(), scene);
      scene.activeCamera = new FreeCamera("before", Vector3.Zero(), scene);
      const drawn = [];
      scene.onBeforeCameraRenderObservable.add((camera) => drawn.push(camera.name));
      const living = new Map();
      const expectDrawn = () => {
        const ofKind = (kind) => [...living.keys()].filter((name) => name[0] === kind);
        drawn.length = 0;
        renderFrame(scene);
        expect(drawn).toEqual(living.size > 0 ? [...ofKind("F").slice(-1), ...ofKind("V")] : ["before"]);
      };
      [...kinds].forEach((kind, index) => {
        const cameras = new CameraSystem(scene, { viewport: kind === "V" ? left : undefined });
        living.set((cameras.camera.name = kind + index), cameras);
        expectDrawn();
      });
      for (const index of order) {
        living.get(kinds[index] + index).dispose();
        living.delete(kinds[index] + index);
        expectDrawn();
      }
    }
  },
);

test("a camera that the game activates meanwhile stays, and is handed back to", () => {
  const scene = createScene();
  const first = followNamed(scene, "first");
  scene.activeCamera = new FreeCamera("cutscene", Vector3.Zero(), scene);
  followNamed(scene, "second").dispose();
  expect(scene.activeCamera.name).toBe("cutscene");
  scene.activeCamera = new FreeCamera("menu", Vector3.Zero(), scene);
  first.dispose();
  expect(scene.activeCamera.name).toBe("menu");
});

test("1,000 rounds of create, push, update and dispose leave nothing in the scene or in Havok", async () => {
  const scene = createScene();
  const target = addWall(scene, { face: 50 });
  addWall(scene);
  const census = () => ({
    observers: Object.entries(scene)
      .filter(([, value]) => value instanceof Observable)
      .map(([name, { observers }]) => [name, observers.length]),
    nodes: [scene.cameras.length, scene.meshes.length, scene.transformNodes.length, scene.activeCameras.length],
    havok: havok.HP_GetStatistics()[1],
  });
  // Babylon drops a removed observer on a timer.
  const settle = () => new Promise((resolve) => setTimeout(resolve, 5));
  await settle();
  const before = census();

  for (let round = 0; round < 1000; round++) {
    const { cameras } = follow(scene, { target, viewport: round % 2 ? left : undefined });
    cameras.update(1 / 60);
    if (round === 0) expect(census().havok).not.toEqual(before.havok);
    cameras.dispose();
  }
  await settle();
  expect(census()).toEqual(before);
});

test.each(["scene", "camera"])("is disposed with its %s", (owner) => {
  const before = havok.HP_GetStatistics()[1];
  const scene = createScene();
  const systems = [left, right].map((viewport) => follow(scene, { viewport }).cameras);
  renderFrame(scene);
  if (owner === "scene") scene.dispose();
  else for (const { camera } of systems) camera.dispose();

  for (const { camera } of systems) expect(CameraSystem.for(camera)).toBeUndefined();
  if (owner === "camera") scene.disablePhysicsEngine();
  expect(havok.HP_GetStatistics()[1]).toEqual(before);
});

test("may be disposed from its own observer, in the middle of a frame", () => {
  const scene = createScene();
  new FreeCamera("spare", Vector3.Zero(), scene);
  const { cameras } = follow(scene);
  cameras.onPoseUpdatedObservable.add(() => cameras.dispose());
  renderFrame(scene);
  expect(names(scene.cameras)).toEqual(["spare"]);
});

test.each(["target", "zone", "cast"])("may be disposed from its own %s, in the middle of a frame", (caller) => {
  const scene = createScene();
  new FreeCamera("spare", Vector3.Zero(), scene);
  let frames = 0;
  const from = (name, answer) => () => (name === caller && frames > 0 && cameras.dispose(), answer);
  const { cameras } = follow(scene, {
    asset: standardAsset({ when: "inside('hall')" }),
    target: { sample: from("target", true) },
    collision: { castSphere: from("cast", false), overlapSphere: () => false },
  });
  cameras.setZone("hall", { contains: from("zone", true) });
  for (; frames < 3; frames++) renderFrame(scene);
  expect(names(scene.cameras)).toEqual(["spare"]);
});

test("split screen gives each view its own camera, aspect ratio and walls", () => {
  const scene = createScene();
  addWall(scene);
  const one = followNamed(scene, "one", left);
  const two = follow(scene, { viewport: right, target: new Vector3(50, 0, 0) }).cameras;
  renderFrame(scene);

  expect(names(scene.activeCameras)).toEqual(["one", two.camera.name]);
  expect(two.camera.viewport).toMatchObject(right);
  expectNear(two.aspectRatio, 800 / 900);
  expectNear([armLength(one), armLength(two)], [1.75, 4], 0.02);

  two.dispose();
  expect(names(scene.activeCameras)).toEqual(["one"]);
});

test.each(["before", "after"])("a full view is drawn beneath an inset made %s it", (order) => {
  const scene = createScene();
  const addInset = () => followNamed(scene, "inset", { x: 0.7, y: 0.7, width: 0.3, height: 0.3 });
  const early = order === "before" && addInset();
  followNamed(scene, "full");
  const inset = early || addInset();
  const drawn = [];
  scene.onBeforeCameraRenderObservable.add((camera) => drawn.push(camera));

  renderFrame(scene);
  inset.dispose();
  renderFrame(scene);
  expect(names(drawn)).toEqual(["full", "inset", "full"]);
});

test("nothing is written until a context is pushed", () => {
  const scene = createScene();
  const camera = new FreeCamera("mine", new Vector3(7, 8, 9), scene);
  const cameras = new CameraSystem(scene, { camera });
  renderFrame(scene);
  expect([...camera.position.asArray(), camera.minZ]).toEqual([7, 8, 9, 1]);
  cameras.push(standardAsset(), { target: Vector3.Zero() });
  renderFrame(scene);
  expectNear(camera.position, [0, 1.5, -4]);
});

test.each([
  [() => ({ camera: {} }), /camera must be a TargetCamera/],
  [() => ({ camera: new FreeCamera("far", Vector3.Zero(), createScene()) }), /"far" belongs to another scene/],
  [(scene) => ({ camera: scene.activeCamera }), /already driven/],
  [() => ({ viewport: { ...left, width: 0 } }), /viewport needs/],
  [() => ({ autoupdate: false }), /Unknown option "autoupdate". Did you mean "autoUpdate"/],
  [() => ({ collision: true }), /castSphere and overlapSphere/],
  [() => ({ input: { sensitivity: 0.3 } }), /input.sensitivity must be a value like \[0.2,0.2\]/],
  [() => ({ input: { invert: true } }), /input: Unknown option "invert". Did you mean "invertX"/],
])("bad options are refused by name and change nothing (%#)", (options, message) => {
  const scene = createScene();
  followNamed(scene, "first");
  expect(() => new CameraSystem(scene, options(scene))).toThrow(message);
  expect(names(scene.cameras)).toEqual(["first"]);
});
