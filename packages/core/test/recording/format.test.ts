import { readFileSync } from "node:fs";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { afterEach, describe, expect, jest, test } from "@jest/globals";
import fc from "fast-check";
import {
  builtInDirectors,
  builtInNodes,
  CameraReplay,
  defineNode,
  field,
  parseCameraAsset,
  PointDamper,
} from "../../src/index.js";
import { poseOf } from "../game.js";
import { Actor, arm, at, ceiling, expectNear, linear, move, rigOf, stage, switchable } from "../stage.js";

afterEach(() => jest.restoreAllMocks());

const posesOf = (replay) => Array.from({ length: replay.frameCount }, () => (replay.step(), poseOf(replay)));

/** A node that counts its frames in a property of some name, and stands that far along x. */
const counter = (property, stored?) =>
  defineNode({
    type: "Count",
    description: "",
    fields: {},
    stored,
    start: () => ({ [property]: 0 }),
    update: (pose, _fields, _frame, state) => void (pose.position.x = ++state[property]),
  });
const withNode = (node, fields = {}) => parseCameraAsset(rigOf({ type: node.type, ...fields }), { nodes: [node] });

describe("stored names", () => {
  // The replay tests record every built-in at work, so each of its parts goes through the check below.
  test.each([...builtInNodes, ...builtInDirectors].filter(({ start }) => start))(
    "$type declares them",
    ({ stored }) => {
      expect(Object.keys(stored).length).toBeGreaterThan(0);
    },
  );

  test("a part that gains or renames a property without saying how it is saved cannot be recorded", () => {
    const { system } = stage(withNode(counter("ticks", { count: "Count" })));
    expect(() => system.record()).toThrow('Cannot record "Count": the "stored" of its state does not name "ticks".');

    const grown = defineNode({
      ...counter("count"),
      start: (pose) => Object.assign(new PointDamper(pose.position), { count: 0 }),
    });
    expect(() => stage(withNode(grown)).system.record()).toThrow(/"Count": .* PointDamper does not name "count"/);
  });

  test("a recording outlives the renaming of a property", () => {
    const { system, step } = stage(withNode(counter("count", { count: "Count" })));
    const recorder = system.record();
    step();
    const replay = new CameraReplay(recorder.save(), { nodes: [counter("ticks", { ticks: "Count" })] });
    replay.step();
    expect(replay.pose.position.x).toBe(2);
  });
});

describe("a replay that asks physics something else", () => {
  const feeler = (heightsAt) =>
    defineNode({
      type: "Feel",
      description: "",
      fields: { unused: field.number("") },
      update(pose, _fields, frame) {
        for (const height of heightsAt(frame.time)) frame.cast(pose.position, new Vector3(0, height, 0), 0.1);
      },
    });

  test.each([
    ["the same", () => [5], undefined],
    ["a cast 1 cm longer", (time) => [time > 2.5 ? 5.01 : 5], 2],
    ["one more", (time) => (time > 3.5 ? [5, 6] : [5]), 3],
    ["one fewer", (time) => (time > 1.5 ? [] : [5]), 1],
  ])("%s: says so, and keeps the recorded poses", (_, later, frame) => {
    const warnings = jest.spyOn(Logger, "Warn").mockImplementation(() => {}).mock.calls;
    const { system, step } = stage(withNode(feeler(() => [5])), { options: { collision: ceiling(() => 2) } });
    const recorder = system.record();
    for (let count = 0; count < 5; count++) step(1);
    const replay = new CameraReplay(recorder.save(), { nodes: [feeler(later)] });
    replay.seek(4);
    expect([replay.divergedAt, replay.recordedPose.fov]).toEqual([frame, 60]);
    expect(warnings).toEqual(frame ? [[expect.stringContaining(`diverged at frame ${frame}`)]] : []);
  });
});

test("any numbers come back exactly", () => {
  const number = fc.oneof(fc.double({ min: -1e20, max: 1e20, noNaN: true }), fc.integer(), fc.constantFrom(0, -0, 1));
  fc.assert(
    fc.property(fc.array(fc.tuple(number, number, number), { minLength: 1, maxLength: 20 }), (places) => {
      const { system, hero, step } = stage(rigOf());
      const recorder = system.record();
      const played = places.map((place) => (hero.position.fromArray(place), step(0.1).asArray()));
      const replay = new CameraReplay(recorder.save());
      for (const place of played) {
        replay.step();
        expect([replay.recordedPose.position.asArray(), replay.pose.position.asArray()]).toEqual([place, place]);
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("calls that pile up while the system is disabled lose none of the play before, or after", () => {
  const { system, player, hero, step } = stage(rigOf({ type: "Lag", time: 1 }, arm()));
  const recorder = system.record();
  const play = (count) => Array.from({ length: count }, () => ((hero.position.x += 0.1), step(0.1), poseOf(system)));
  const before = play(300);
  system.enabled = false;
  const others = [new Actor(1), new Actor(2)];
  for (let frame = 0; frame < 10_500; frame++) player.setTarget("enemy", others[frame % 2]);
  expect(recorder.duration).toBeCloseTo(30);
  expect(posesOf(new CameraReplay(recorder.save()))).toEqual(before);

  player.setView({ yaw: 40 });
  system.enabled = true;
  const after = play(10);
  expect(posesOf(new CameraReplay(recorder.save()))).toEqual([...before, ...after]);
});

test("a rig that a reload has dropped replays with the parameter that was still easing", () => {
  const { system, player, step } = stage({ parameters: { x: { default: 0, time: 1 } }, rigs: { old: at("x") } });
  step(0.2, { x: 10 });
  player.reload({ rigs: { next: at(-3) }, transitions: [{ blend: linear(2) }] });
  step(0.1);
  const recorder = system.record();
  const poses = Array.from({ length: 5 }, () => (step(0.1), poseOf(system)));
  expect(posesOf(new CameraReplay(recorder.save()))).toEqual(poses);
});

test("a recording of version 1 opens whatever its size", () => {
  const text = readFileSync(new URL("../../../../fixtures/v1/recording.json", import.meta.url), "utf8");
  expect(new CameraReplay(text + " ".repeat(72e6)).frameCount).toBe(40);
});

describe("things that could pile up", () => {
  test("blends that freeze and interrupt each other leave a few rigs, and the picture that they would have had", () => {
    const { system, player, step } = stage(rigOf(move(0)));
    let expected = 0;
    for (let turn = 1; turn <= 240; turn++) {
      player.setTarget("target", new Actor(turn % 7), { blend: linear(1, { freeze: true }) });
      expected += 0.25 * ((turn % 7) - expected);
      expectNear([step(0.25).x], [expected], 9);
    }
    expect(system.inspect().layers.main.length).toBeLessThanOrEqual(4);
    expect(system.weight("main")).toBeCloseTo(1);
  });

  test("each of many added rigs is removed by its own handle", () => {
    const asset = switchable(
      { still: at(0), nudge: at("size") },
      { parameters: { size: 0 }, layers: { global: ["still"] } },
    );
    const { player, step } = stage(asset);
    const handles = Array.from({ length: 1000 }, (_, size) =>
      player.addRig("nudge", "global", { parameters: { size } }),
    );
    handles.forEach((handle, size) => size % 100 > 0 && handle.remove());
    expect(step().x).toBe(100 * (1 + 2 + 3 + 4 + 5 + 6 + 7 + 8 + 9));
  });
});

test("ignoreTargets is called once a frame, before a director's first cast, with the target that it watches", () => {
  const calls = [];
  const collision = {
    ignoreTargets: (targets) => void calls.push([...targets]),
    castSphere: () => (calls.push("cast"), false),
    overlapSphere: () => false,
  };
  const [hero, enemy] = [new Actor(), new Actor(0, 0, 5)];
  const director = { type: "BestShot", target: "enemy", entries: [{ rig: "main" }] };
  stage({ director, ...rigOf(arm()) }, { hero, targets: { enemy }, options: { collision } });
  expect(calls).toEqual([[hero, enemy], "cast"]);
});
