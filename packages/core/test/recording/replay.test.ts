import { readdirSync, readFileSync } from "node:fs";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { describe, expect, test } from "@jest/globals";
import { createRandom } from "../../../../test-support/random.js";
import {
  builtInNodes,
  CameraRecordingError,
  CameraReplay,
  defineNode,
  parseCameraAsset,
  WorldPoint,
} from "../../src/index.js";
import { Actor, arm, ceiling, createEvaluator, exampleText, expectNear, move, rigOf, stage } from "../stage.js";

const presets = new URL("../../../../presets/", import.meta.url);
const assets = readdirSync(presets).map((name) => [name, readFileSync(new URL(name, presets), "utf8")]);
for (const { type } of builtInNodes) {
  const { variants, before = [], after = [], rigs } = (await import(`../nodes/samples/${type}.js`)).default;
  const main = { nodes: [...before, { type, ...variants.at(-1) }, ...after] };
  assets.push([type, JSON.stringify({ rigs: { main, ...rigs }, layers: { base: ["main"] } })]);
}
const ability = {
  parameters: { push: 1 },
  rigs: { kick: { exit: [{ blend: { duration: 1 } }], nodes: [move("push"), { type: "Shake" }] } },
};

/** A game that makes every kind of call, at random. */
function createGame(text, seed) {
  const random = createRandom(seed);
  const oneOf = (list) => list[Math.floor(random(0, list.length))];
  const system = createEvaluator({
    collision: ceiling(() => 2.5),
    rightHanded: seed % 2 === 1,
    recoveryTime: 0.2,
    fov: 50,
  });
  const actors = [new Actor(), new Actor(4, 0, 3), new Actor(-3, 0, 6)];
  const push = () => system.push(text, { target: oneOf(actors), targets: { enemy: actors[2] } });
  const contexts = [push()];
  const handles = [];
  const blend = () => ({
    type: oneOf(["Linear", "Inertial", "Cut", "EaseOut"]),
    freeze: random() < 0.2,
    path: oneOf(["orbit", "straight"]),
  });
  const options = () => ({ blend: blend(), orientation: oneOf(["auto", "keep", "aimPoint", { lookAt: "enemy" }]) });
  const setParameter = (context) => {
    const [name, { type }] = oneOf(Object.entries(context.asset.parameters)) ?? ["", {}];
    if (type === "trigger") context.fire(name);
    if (type === "boolean" || type === "number") context.set(name, type === "number" ? random(0, 20) : random() < 0.5);
    if (type === "curve") context.set(name, [[0, random(1, 2)]]);
  };
  const calls = [
    ...new Array(6).fill(setParameter),
    () => contexts.length < 3 && contexts.push(push()),
    (context) => contexts.length > 1 && contexts.splice(contexts.indexOf(context), 1)[0].remove(options()),
    (context) => context.activate(options()),
    (context) => context.setTarget(oneOf(["target", "enemy"]), oneOf([...actors, null]), options()),
    (context) =>
      handles.push(
        context.addRig("kick", oneOf(["base", "global", "visual"]), {
          asset: ability,
          parameters: { push: random() },
          blend: blend(),
        }),
      ),
    (context) => handles.push(context.addRig(oneOf(Object.keys(JSON.parse(text).rigs)), "main", options())),
    ...new Array(2).fill(() => handles.shift()?.remove()),
    (context) => context.setView({ yaw: random(-180, 180), length: random(1, 9) }),
    (context) => context.reload(text),
    () => system.impulse({ position: actors[1].position }),
    () => system.warp(new Vector3(random(), 0, random())),
    () => random() < 0.3 && system.cut(),
    () => system.zoom(random(0.5, 2)),
    () => system.addFovOffset(5),
    () => system.setZone("hall", random() < 0.5 ? { center: [0, 0, 0], radius: 4 } : null),
    () => Object.assign(system, { timeScale: random(0.5, 1.5), motionScale: random(), aspectRatio: random(1, 2) }),
  ];
  let time = 0;
  const frame = () => {
    const dt = random() < 0.05 ? 0 : random(0.005, 0.04);
    time += dt;
    actors.forEach((actor, at) =>
      actor
        .face(time * 40 * at, 5)
        .position.addInPlaceFromFloats(6 * Math.sin(time + at) * dt, 0, 4 * Math.cos(time) * dt),
    );
    actors[2].alive = Math.sin(time * 2) < 0.8;
    if (random() < 0.3 && Math.sin(time) > 0) system.look(random(-9, 9), random(-3, 3));
    if (random() < 0.2) oneOf(calls)(oneOf(contexts));
    system.update(dt);
    return poseOf(system);
  };
  return { system, play: (count) => Array.from({ length: count }, frame) };
}

const poseOf = ({ pose }) =>
  [...pose.position.asArray(), ...pose.rotation.asArray(), pose.fov, pose.near].map((value) => value + 0);

function posesOf(replay) {
  return Array.from({ length: replay.frameCount }, () => (replay.step(), poseOf(replay)));
}

describe.each(assets)("%s", (_, text) => {
  test("replays to exactly the same poses, wherever in the play the recording starts", () => {
    for (let seed = 0; seed < 6; seed++) {
      const { system, play } = createGame(text, seed);
      play(seed * 37);
      const recorder = system.record();
      const poses = play(100);
      expect(posesOf(new CameraReplay(recorder.save()))).toEqual(poses);
    }
  });
});

test("keeps the last seconds and little more, however long the play", () => {
  const { system, play } = createGame(exampleText, 1);
  const recorder = system.record({ seconds: 3 });
  const poses = play(1500);
  const replay = new CameraReplay(recorder.save());
  expect(posesOf(replay)).toEqual(poses.slice(-replay.frameCount));
  expect(replay.time).toBeGreaterThanOrEqual(3);
  expect(replay.time).toBeLessThan(4);
  expect(recorder.duration).toBeCloseTo(replay.time);
});

test("stays bounded in a pause, and holds still once it is stopped", () => {
  const { system, step } = stage(exampleText);
  const recorder = system.record({ seconds: 1 });
  for (let frame = 0; frame < 3000; frame++) step(0);
  recorder.stop();
  const text = recorder.save();
  step(1);
  expect(recorder.save()).toBe(text);
  expect(new CameraReplay(text).frameCount).toBeLessThan(700);
});

test("seeks both ways, and tells the recorded pose and the state in each frame", () => {
  const { system, play } = createGame(exampleText, 2);
  const recorder = system.record();
  const poses = play(50);
  const replay = new CameraReplay(recorder.save());
  for (const frame of [30, 10, 49]) {
    replay.seek(frame);
    expect([replay.frame, poseOf(replay)]).toEqual([frame, poses[frame]]);
    expectNear(replay.recordedPose.position, poses[frame].slice(0, 3), 9);
  }
  expect(replay.inspect().layers).toEqual(system.inspect().layers);
  expect(replay.step()).toBe(false);
});

test("plays the same input under another asset, and skips calls that do not fit it", () => {
  const { system, hero, step } = stage({ parameters: { old: 0 }, ...rigOf(arm()) });
  const recorder = system.record();
  hero.position.x = 10;
  system.look(90, 0);
  step(1, { old: 1 });
  const replay = new CameraReplay(recorder.save(), { replaceAsset: () => rigOf(arm({ length: 7 })) });
  replay.step();
  expectNear([replay.recordedPose.position.x, replay.pose.position.x], [6, 3]);
});

test("carries a user's node state, and says when the node's type is missing", () => {
  const drift = defineNode({
    type: "Drift",
    description: "",
    fields: {},
    start: () => ({ shape: new WorldPoint(), best: Infinity, seen: new Map() }),
    update(pose, _, { dt }, state) {
      state.seen.set("count", (state.seen.get("count") ?? 0) + 1);
      pose.position.copyFrom(state.shape.addInPlaceFromFloats(dt, state.seen.get("count"), 1 / state.best));
    },
  });
  const { system, step } = stage(parseCameraAsset(rigOf({ type: "Drift" }), { nodes: [drift] }));
  step(2);
  const recorder = system.record();
  step(1);
  const replay = new CameraReplay(recorder.save(), { nodes: [drift] });
  replay.step();
  expectNear(replay.pose.position, [3, 6, 0]);
  expect(() => new CameraReplay(recorder.save())).toThrow(/assets\[0\].*Unknown node type "Drift"/s);
});

test.each([
  ["an asset", () => exampleText, /not a camera recording/],
  ["half a file", (text) => text.slice(0, 500), /cut short/],
  ["a newer version", (text) => text.replace('"version":1', '"version":2'), /version 2 is newer/],
  ["a bad frame", (text) => text.replace('"dt":0.5', '"dt":-1'), /frames\[0\]\.dt/],
  ["a bad start", (text) => text.replace('"stack":[0]', '"stack":7'), /at start/],
  ["a huge file", (text) => text + " ".repeat(2 ** 26), /limit of 64 MB/],
])("refuses %s", (_, damage, message) => {
  const { system, step } = stage(exampleText);
  const recorder = system.record();
  step(0.5);
  const open = () => new CameraReplay(damage(recorder.save()));
  expect(open).toThrow(CameraRecordingError);
  expect(open).toThrow(message);
});
