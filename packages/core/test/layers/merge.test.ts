import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { describe, expect, test } from "@jest/globals";
import { defineNode, parseCameraAsset } from "../../src/index.js";
import {
  Actor,
  arm,
  ceiling,
  expectNear,
  issuesOf,
  linear,
  mainRigs,
  record,
  rigOf,
  stage,
  switchable,
} from "../stage.js";

const nodes = [
  { type: "Lag", time: 0.3 },
  arm({ length: "reach", minLength: 1, maxLength: 20 }),
  { type: "Lens", fov: "120 / reach" },
];
const wrap = (parameters, more = {}) => ({ nodes: [{ type: "Rig", rig: "core", parameters }], ...more });
const merging = (rigs, blend = linear(1), merge = true) =>
  switchable(rigs, { parameters: { reach: 4 }, transitions: [{ blend, merge }] });
const run = (hero) => (_, dt) => hero.position.addInPlaceFromFloats(6 * dt, 0, 0);

describe.each([
  ["wrap one rig", { a: wrap({}), b: wrap({}), c: wrap({}), core: { nodes } }],
  ["have the same nodes", { a: { nodes }, b: { nodes }, c: { nodes } }],
  ["are a rig and its wrappers", { core: { nodes }, b: wrap({}), c: wrap({}) }],
])("rigs that %s", (_, rigs) => {
  const [first] = Object.keys(rigs);

  /** The farthest that these switches take the camera from where it would have been. */
  function gapOf(asset, switches) {
    const games = [stage(asset), stage(asset)];
    let gap = 0;
    for (let frame = 0; frame < 400; frame++) {
      if (switches[frame]) games[0].player.set("rig", switches[frame]);
      for (const { system, hero, play } of games) {
        if (frame === 10) system.zoom(1.5);
        system.look(0.3, 0.02);
        play(0.01, run(hero));
      }
      gap = Math.max(gap, Vector3.Distance(games[0].system.pose.position, games[1].system.pose.position));
    }
    expect(games[0].errors).toEqual([]);
    return gap;
  }

  test("go on with their lag, direction and zoom, as they do not without a merge", () => {
    expect(gapOf(merging(rigs), { 100: "b" })).toBeLessThan(0.001);
    expect(gapOf(merging(rigs, linear(1), false), { 100: "b" })).toBeGreaterThan(1);
  });

  test.each([linear(1), { type: "Cut" }, { type: "Inertial", duration: 1 }])(
    "can be interrupted and reversed: %j",
    (blend) => {
      const gap = gapOf(merging(rigs, blend), { 100: "b", 130: "c", 150: first, 170: "b", 180: first });
      // An inertial blend goes straight on for a frame, where the camera curves.
      expect(gap).toBeLessThan(blend.type === "Inertial" ? 0.003 : 0.001);
    },
  );
});

const reaches = {
  near: wrap({ reach: 2 }),
  far: wrap({ reach: 10 }, { tags: ["wide"] }),
  mid: wrap({ reach: 5 }),
  core: { nodes },
};

test("parameters are blended before the rig runs, and weights and events are those of any blend", () => {
  const { system, player, play } = stage(merging(reaches));
  const [started, stopped, ended] = [
    system.onRigStartedObservable,
    system.onRigStoppedObservable,
    system.onBlendEndedObservable,
  ].map(record);
  player.set("rig", "far");
  play(0.5);
  expectNear(
    [system.pose.fov, system.pose.position.z, system.weight("wide"), system.weight("near")],
    [20, -6, 0.5, 0.5],
  );
  expect(mainRigs(system)).toEqual(["near", "far"]);
  play(0.6);
  expectNear([system.pose.fov, system.pose.position.z], [12, -10]);
  expect([started, stopped, ended].map((events) => events.map(({ rig }) => rig))).toEqual([["far"], ["near"], ["far"]]);
});

test("a merge that is interrupted, and then reversed, stays on the curve and never jumps", () => {
  const { system, player, play } = stage(merging(reaches));
  let last = 2;
  for (const [rig, seconds] of [
    ["far", 0.4],
    ["mid", 0.3],
    ["near", 0.2],
    ["far", 0.1],
    ["near", 1.5],
  ]) {
    player.set("rig", rig);
    play(seconds, () => {
      const reach = -system.pose.position.z;
      expectNear([system.pose.fov], [120 / reach]);
      // Two blends of 8 m in a second may be at work at once.
      expect(Math.abs(reach - last)).toBeLessThan(0.16);
      last = reach;
    });
  }
  expectNear([last], [2]);
});

test("the wrapped rig runs once a frame", () => {
  let runs = 0;
  const counter = defineNode({ type: "Count", description: "", fields: {}, update: () => void runs++ });
  const asset = merging({ a: wrap({}), b: wrap({}), core: { nodes: [{ type: "Count" }] } });
  const { player, play } = stage(parseCameraAsset(asset, { nodes: [counter] }));
  player.set("rig", "b");
  runs = 0;
  play(0.5);
  expect(runs).toBe(50);
});

test("recovery from a wall goes on", () => {
  const lengthAfter = (rig) => {
    let height = 1.25;
    const occluded = { nodes: [arm({ pitch: 80 }), { type: "Occlusion", recoveryTime: 1 }] };
    const game = stage(merging({ a: occluded, b: occluded }, linear(0.1)), {
      options: { collision: ceiling(() => height) },
    });
    height = 100;
    game.play(0.1);
    game.player.set("rig", rig);
    game.play(0.3);
    return game.system.pose.position.length();
  };
  expect(lengthAfter("a")).toBeLessThan(3);
  expectNear([lengthAfter("b")], [lengthAfter("a")]);
});

test("a call can ask for it, across contexts and targets too", () => {
  const asset = { parameters: { reach: 4 }, ...rigOf(...nodes) };
  const { system, hero, play } = stage(asset);
  system.zoom(2);
  play(5, run(hero));
  const other = new Actor(hero.position.x, 0, 0);
  const both = (time, dt) => [hero, other].forEach((actor) => run(actor)(time, dt));
  system.push(asset, { target: hero, merge: true, blend: linear(0.5) });
  play(0.6, (time, dt) => (expectNear(system.pose.position.subtract(hero.position), [-1.8, 0, -8]), both(time, dt)));
  expectNear(system.pose.position.subtract(hero.position), [-1.8, 0, -8]);
});

test("`merge` must be true or false", () => {
  expect(issuesOf(merging({ a: { nodes } }, linear(1), "yes"))[0].path).toBe("transitions[0].merge");
});
