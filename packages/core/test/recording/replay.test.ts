import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "@jest/globals";
import {
  builtInNodes,
  CameraRecordingError,
  CameraReplay,
  defineNode,
  parseCameraAsset,
  WorldPoint,
} from "../../src/index.js";
import { createGame, poseOf } from "../game.js";
import { Actor, arm, exampleText, expectNear, linear, move, rigOf, stage } from "../stage.js";

const presets = new URL("../../../../presets/", import.meta.url);
const assets = readdirSync(presets).map((name) => [name, readFileSync(new URL(name, presets), "utf8")]);
for (const { type } of builtInNodes) {
  const { variants, before = [], after = [], rigs } = (await import(`../nodes/samples/${type}.js`)).default;
  const main = { nodes: [...before, { type, ...variants.at(-1) }, ...after] };
  assets.push([type, JSON.stringify({ rigs: { main, ...rigs }, layers: { base: ["main"] } })]);
}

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
      const replay = new CameraReplay(recorder.save());
      expect(posesOf(replay)).toEqual(poses);
      expect(replay.divergedAt).toBeUndefined();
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
  ["a newer version", (text) => text.replace('"version":2', '"version":3'), /version 3 is newer/],
  ["a bad frame", (text) => text.replace('"frames":["!', '"frames":["!?'), /frames\[0\]\.dt/],
  ["a bad start", (text) => text.replace('"stack":[0]', '"stack":7'), /at start/],
  ["a frame that is no frame", (text) => text.replace('"frames":[', '"frames":[7,'), /frames\[0\]/],
  ["an unknown stored name", (text) => text.replace('"LookYaw"', '"Yawn"'), /at start.*"Yawn"/],
])("refuses %s", (_, damage, message) => {
  const { system, step } = stage(exampleText);
  const recorder = system.record();
  step(0.5);
  const open = () => new CameraReplay(damage(recorder.save()));
  expect(open).toThrow(CameraRecordingError);
  expect(open).toThrow(message);
});

const other = rigOf(move(9));

test.each([
  ["push", 9, ({ system }) => system.push(other, { target: new Actor(), blend: linear(0.5) })],
  ["remove and push", 9, ({ system, player }) => [player.remove(), system.push(other, { target: new Actor() })]],
  ["set", 3, ({ player }) => player.set("x", 3)],
  ["addRig", 9, ({ player }) => player.addRig("main", "main", { asset: other })],
])("a target that calls %s as it is sampled replays to the same poses", (_, end, call) => {
  let count = 0;
  const hero = { sample: () => (++count === 3 && call(staged), true) };
  const staged = stage({ parameters: { x: 0 }, ...rigOf(move("x")) }, { hero });
  const recorder = staged.system.record();
  const poses = Array.from({ length: 9 }, () => (staged.step(0.1), poseOf(staged.system)));
  expect(staged.system.pose.position.x).toBe(end);
  expect(posesOf(new CameraReplay(recorder.save()))).toEqual(poses);
});
