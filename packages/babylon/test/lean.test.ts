import { PickingInfo } from "@babylonjs/core/Collisions/pickingInfo.js";
import { PointerEventTypes, PointerInfo, PointerInfoPre } from "@babylonjs/core/Events/pointerEvents.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { afterEach, beforeEach, describe, expect, jest, test } from "@jest/globals";
import { builtInDirectors, builtInNodes, CameraReplay, CameraSystem, defineNode } from "babylon-gameplay-cameras";
import * as lean from "babylon-gameplay-cameras/lean";
import {
  addWall,
  armLength,
  assetOf,
  createScene,
  expectNear,
  renderFrame,
  standardAsset,
} from "../../../test-support/havokScene.js";

const { createCameraSystem, havokFeature, inputFeature } = lean;
const { POINTERDOWN, POINTERMOVE, POINTERUP, POINTERWHEEL } = PointerEventTypes;
const nodes = [lean.offsetNode, lean.lagNode, lean.boomArmNode, lean.occlusionNode, lean.lensNode];

let warn;
beforeEach(() => void (warn = jest.spyOn(Logger, "Warn").mockImplementation(() => {})));
afterEach(() => warn.mockRestore());
const warnings = () => warn.mock.calls.map(([message]) => message);

function raise(scene, type, clientX, clientY, fields = {}) {
  const event = { clientX, clientY, pointerId: 1, buttons: type === POINTERUP ? 0 : 1, preventDefault() {}, ...fields };
  scene.onPrePointerObservable.notifyObservers(new PointerInfoPre(type, event, clientX, clientY), type);
  scene.onPointerObservable.notifyObservers(new PointerInfo(type, event, new PickingInfo()), type);
}

function start(options, asset = standardAsset(), scene = createScene()) {
  const cameras = createCameraSystem(scene, { nodes, ...options });
  cameras.push(asset, { target: CreateBox("hero", {}, scene) });
  const play = () => [1, 2, 3].forEach(() => renderFrame(scene));
  return { scene, cameras, play };
}

test.each([false, true])("it gives the very poses of CameraSystem (right-handed: %s)", (rightHanded) => {
  const rig = (length, fov) => ({
    nodes: [
      { type: "Offset", offset: [0, 1.5, 0] },
      { type: "Lag", time: 0.15 },
      { type: "BoomArm", length, pitch: 0, minLength: 1, maxLength: 8 },
      { type: "Occlusion" },
      { type: "Lens", fov },
    ],
  });
  const asset = {
    parameters: { aiming: false },
    director: { type: "PriorityQueue", entries: [{ rig: "far" }, { rig: "near", priority: 1, when: "aiming" }] },
    transitions: [{ blend: { type: "EaseInOut", duration: 0.3 } }],
    rigs: { far: rig(4, 60), near: rig(3, 45) },
  };
  const play = (create) => {
    const scene = createScene({ rightHanded });
    addWall(scene);
    const hero = CreateBox("hero", {}, scene);
    const cameras = create(scene);
    const context = cameras.push(asset, { target: hero });
    return Array.from({ length: 150 }, (_, frame) => {
      hero.position.x = frame / 30;
      if (frame === 10) raise(scene, POINTERDOWN, 200, 400);
      if (frame > 10 && frame <= 60) raise(scene, POINTERMOVE, 200 + (frame - 10) * 15, 400);
      if (frame === 60) raise(scene, POINTERUP, 950, 400);
      if (frame === 70) raise(scene, POINTERWHEEL, 400, 400, { deltaY: 100, deltaMode: 0 });
      if (frame === 100) context.set("aiming", true);
      renderFrame(scene);
      const view = [...cameras.camera.getViewMatrix().m];
      return { ...cameras.inspect().pose, view, yaw: cameras.controlYaw, arm: armLength(cameras) };
    });
  };
  const features = [havokFeature(), inputFeature(), lean.inspectFeature()];
  const poses = play((scene) =>
    createCameraSystem(scene, { nodes, directors: [lean.priorityQueueDirector], features }),
  );
  expect(poses).toEqual(play((scene) => new CameraSystem(scene)));

  // The wall, the drag of 750 pixels at 0.2° each, and the director all had a part in it.
  expect(Math.min(...poses.map(({ arm }) => arm))).toBeLessThan(2);
  expectNear(Math.abs(poses[99].yaw - poses[0].yaw) % 360, 150, 0.01);
  expectNear(poses.at(-1).fov, 45);
  expect(warnings()).toEqual([]);
});

describe.each([
  ["Node", builtInNodes, (type) => assetOf({ type })],
  [
    "Director",
    builtInDirectors.filter(({ type }) => type !== "Single"),
    (type) => ({ ...assetOf(), director: { type } }),
  ],
])("each built-in %s", (suffix, builtIns, assetWith) => {
  const nameOf = ({ type }) => type[0].toLowerCase() + type.slice(1) + suffix;

  test("is exported, and nothing else is under such a name", () => {
    const exported = Object.entries(lean).filter(([name]) => name.endsWith(suffix));
    expect(Object.fromEntries(exported)).toEqual(Object.fromEntries(builtIns.map((each) => [nameOf(each), each])));
  });

  test("that is left out gets an error that says what to import", () => {
    const cameras = createCameraSystem(createScene());
    for (const each of builtIns) {
      const advice = `Import ${nameOf(each)} from "babylon-gameplay-cameras/lean"`;
      expect(() => cameras.push(assetWith(each.type.toUpperCase()))).toThrow(advice);
    }
  });
});

test("a user's node runs, and a misspelt type is still only unknown", () => {
  const lift = defineNode({ type: "Lift", fields: {}, update: (pose) => void (pose.position.y += 2) });
  const { cameras, play } = start({ nodes: [lift] }, assetOf({ type: "Lift" }));
  play();
  expectNear(cameras.pose.position, [0, 2, 0]);
  expect(() => cameras.push(assetOf({ type: "Lfit" }))).toThrow('Did you mean "Lift"?');
});

test("a misspelt built-in is suggested though it is left out, but is not listed as known", () => {
  const cameras = createCameraSystem(createScene(), { nodes: [lean.lensNode] });
  expect(() => cameras.push(assetOf({ type: "Lagg" }))).toThrow('Did you mean "Lag"?');
  expect(() => cameras.push({ ...assetOf(), director: { type: "Sequense" } })).toThrow('Did you mean "Sequence"?');
  expect(() => cameras.push(assetOf({ type: "Zzzzzz" }))).toThrow('Known: "Lens".');
});

describe("a feature that is left out", () => {
  const box = (scene) => CreateBox("crate", {}, scene);
  const markUp = ({ scene }) => (box(scene).metadata = { gameplayCamera: { near: "hide" } });
  const graded = { nodes: [lean.postProcessNode] };

  test.each([
    ["havokFeature", {}, standardAsset(), () => {}],
    ["inputFeature", { input: { invertY: true } }, assetOf(), () => {}],
    ["inputFeature", { input: true }, assetOf(), () => {}],
    ["inputFeature", {}, assetOf(), ({ cameras }) => (cameras.input.pointerLock = true)],
    ["fadingFeature", {}, assetOf(), ({ cameras, scene }) => cameras.obstacles.set(box(scene), { arm: "fade" })],
    ["inputFeature", { features: [lean.moveFeature()] }, { ...assetOf(), input: { keys: true } }, () => {}],
    ["moveFeature", { features: [inputFeature()] }, { ...assetOf(), input: { panButtons: ["left"] } }, () => {}],
    ["moveFeature", { features: [inputFeature()] }, assetOf(), ({ cameras }) => (cameras.input.edges = 10)],
    ["fadingFeature", {}, assetOf(), markUp],
    [
      "collidersFeature",
      { features: [havokFeature()] },
      assetOf(),
      ({ cameras, scene }) => cameras.obstacles.set(box(scene), { collider: "box" }),
    ],
    ["postProcessingFeature", graded, assetOf({ type: "PostProcess", exposure: 1 }), () => {}],
  ])("says once to import %s when it is asked for (%#)", (name, options, asset, ask) => {
    for (const features of [[lean[name]()], []]) {
      const game = start({ ...options, features: [...(options.features ?? []), ...features] }, asset);
      for (let round = 0; round < 2; round++) {
        ask(game);
        game.play();
      }
      expect(warnings()).toEqual(features.length > 0 ? [] : [expect.stringContaining(`Import ${name} from`)]);
    }
  });

  test("a collider asks once for havokFeature, if it has only its own feature", () => {
    const { scene, cameras, play } = start({ features: [lean.collidersFeature()] });
    cameras.obstacles.set(box(scene), { collider: "box" });
    play();
    expect(warnings()).toEqual([expect.stringMatching(/collider of "crate" needs .* Import havokFeature from/)]);
  });

  test("says nothing while nothing asks for it", () => {
    start({}, assetOf({ type: "Lens" })).play();
    start({ input: false, collision: false }).play();
    start({}, { ...assetOf(), input: { stickCurve: 2, keys: false, panButtons: [] } }).play();
    expect(warnings()).toEqual([]);
  });

  test("a carrier and an up throw without their feature, and tilt the view with it", () => {
    const push = (features) => start({ features }).cameras.push(assetOf(), { target: Vector3.Zero() });
    expect(() => push([]).setUp(Vector3.Right())).toThrow("Import carriersFeature from");
    expect(() => push([]).setCarrier(Vector3.Right())).toThrow("Import carriersFeature from");
    const { cameras, play } = start({ features: [lean.carriersFeature(), havokFeature()] });
    cameras.push(assetOf(), { target: Vector3.Zero() }).setUp(Vector3.Right());
    play();
    expectNear(cameras.camera.upVector, [1, 0, 0]);
  });

  test("a blend that goes around is a cut and an error without its feature", () => {
    const outcomes = [[], [lean.aroundFeature()]].map((more) => {
      const { cameras, play } = start({ features: [havokFeature(), ...more] });
      const errors = [];
      cameras.onErrorObservable.add(({ error }) => errors.push(error.message));
      play();
      cameras.push(standardAsset(), { target: new Vector3(9, 0, 0), blend: { duration: 5, path: "around" } });
      play();
      return [Math.round(cameras.pose.position.x), errors];
    });
    expect(outcomes).toEqual([
      [9, [expect.stringContaining("Import aroundFeature from")]],
      [0, []],
    ]);
  });

  test("record() throws without its feature, and replays with it", () => {
    expect(() => start({}).cameras.inspect()).toThrow("Import inspectFeature from");
    expect(() => start({}).cameras.record()).toThrow("Import recordingFeature from");
    const { scene, cameras, play } = start({ features: [havokFeature(), lean.recordingFeature()] });
    addWall(scene);
    const recorder = cameras.record();
    play();
    const replay = new CameraReplay(recorder.save());
    while (replay.step());
    expectNear(replay.pose.position, [0, 1.5, -1.75], 0.02);
  });

  test("a collider blocks with its feature, and without it the mesh's own body still does", () => {
    const withIt = start({ features: [lean.collidersFeature(), havokFeature()] });
    const wall = CreateBox("wall", { width: 20, height: 20, depth: 1 }, withIt.scene);
    wall.position.z = -2.5;
    withIt.cameras.obstacles.set(wall, { collider: "box" });
    const without = start({ features: [havokFeature()] });
    without.cameras.obstacles.set(addWall(without.scene), { collider: "box" });
    for (const { cameras, play } of [withIt, without]) {
      play();
      expectNear(armLength(cameras), 1.75, 0.02);
    }
  });
});

test("CameraSystem.for finds it until it is disposed, and its camera cannot be driven twice", () => {
  const { scene, cameras } = start({});
  const { camera } = cameras;
  expect(CameraSystem.for(camera)).toBe(cameras);
  expect(() => new CameraSystem(scene, { camera })).toThrow("is already driven");
  cameras.dispose();
  expect([CameraSystem.for(camera), camera.isDisposed()]).toEqual([undefined, true]);
});

test.each([
  [{ feature: [] }, 'Unknown option "feature". Did you mean "features"?'],
  [{ features: [havokFeature] }, "features[0] must be something like havokFeature()"],
  [{ nodes: lean.lagNode }, "nodes must be a list"],
  [{ nodes: [lean.lagNode, lean.sequenceDirector] }, "nodes[1] must be"],
  [{ directors: [undefined] }, "directors[0] must be"],
])("bad options are refused before the scene is touched (%#)", (options, message) => {
  const scene = createScene({ physics: false });
  expect(() => createCameraSystem(scene, options)).toThrow(`createCameraSystem: ${message}`);
  expect(scene.cameras).toEqual([]);
});
