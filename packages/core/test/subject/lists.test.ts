import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { expect, test } from "@jest/globals";
import { CameraReplay, defineNode, parseCameraAsset } from "../../src/index.js";
import { poseOf } from "../game.js";
import { Actor, arm, ceiling, expectNear, linear, move, rigOf, stage } from "../stage.js";
import { failures, reachOf } from "./shots.js";

const group = (...names) => rigOf(arm(), { type: "GroupFrame", targets: names.map((target) => ({ target })) });
const three = () => [new Actor(-6, 0, 2), new Actor(3, 0, 5), new Actor(9, 3, 2)];

test("a list is framed just as its members would be under names of their own", () => {
  const [a, b, c] = three();
  const listed = stage(group("target", "foes"), { targets: { foes: [a, b, c, a] } });
  const named = stage(group("target", "a", "b", "c"), { targets: { a, b, c } });
  expectNear(listed.system.pose.pivot, [6 / 4, 3 / 4, 9 / 4]);
  expectNear(listed.step(0.1), named.step(0.1), 9);
});

test("members come and go with no pop, and those that are there end up in view", () => {
  const measure = ({ random, options }) => {
    const actors = Array.from({ length: 6 }, () => new Actor(random(-8, 8), 0, random(-8, 8)));
    const { system, player, play } = stage(group("foes"), { options, targets: { foes: actors[0] } });
    let [list, worst] = [[], 0];
    for (let round = 0; round < 8; round++) {
      list = actors.filter(() => random() < 0.5).sort(() => random(-1, 1));
      const before = system.pose.position.clone();
      player.setTarget("foes", list.length > 1 ? list : (list[0] ?? null));
      // A pop is as large in a short frame as in a long one.
      system.update(1e-5);
      worst = Math.max(worst, Vector3.Distance(before, system.pose.position) / 0.01);
      play(random(0.05, 0.8));
    }
    play(3);
    return Math.max(worst, ...list.map(({ position }) => reachOf(system, position) / 0.9));
  };
  expect(failures(20, 1, measure)).toEqual([]);
});

test("a new order moves nothing, and the game's array is copied", () => {
  const foes = three();
  const { player, step } = stage(group("foes"), { targets: { foes } });
  const before = step(0.1);
  player.setTarget("foes", foes.reverse());
  foes.length = 0;
  expectNear(step(0.1), before, 9);
});

test("to what wants one target, a list is its first member, or another if that is gone", () => {
  const [a, b, c] = three();
  const asset = rigOf({ type: "Attach", target: "foes" }, { ...move(0, 100), when: "!has('foes')" });
  const { player, step } = stage(asset, { targets: { foes: [a, b] } });
  expectNear(step(), a.position);
  player.setTarget("foes", [c, b], { blend: linear(1) });
  expectNear(step(0.5), Vector3.Center(a.position, c.position));
  c.alive = false;
  expectNear(step(1), b.position);
  player.setTarget("foes", []);
  expect(step().y).toBeGreaterThan(99);
});

test("a node finds each member at an index that it keeps, and the indices are used again", () => {
  let seen;
  const update = (_pose, _fields, frame) => {
    seen = ["foes", "target", "nobody"].map((name) =>
      frame.findTargets(name).map(({ isAlive, position }) => (isAlive ? position.x : null)),
    );
  };
  const nodes = [defineNode({ type: "Spy", description: "", fields: {}, update })];
  const [a, b, c] = three();
  const { player, step } = stage(parseCameraAsset(rigOf({ type: "Spy" }), { nodes }), { targets: { foes: [a, b] } });
  expect(seen).toEqual([[-6, 3], [0], []]);
  player.setTarget("foes", [b]);
  step();
  expect(seen[0]).toEqual([null, 3]);
  player.setTarget("foes", [b, c]);
  step();
  expect(seen[0]).toEqual([9, 3]);
});

test("the bodies of the members do not block, for as long as they are members", () => {
  let ignored;
  const collision = { ...ceiling(() => Infinity), ignoreTargets: (targets) => (ignored = [...targets]) };
  const [a, b, c] = three();
  const { hero, player, step } = stage(group("foes"), { options: { collision }, targets: { foes: [a, b] } });
  expect(ignored).toEqual([hero, a, b]);
  player.setTarget("foes", [c]);
  step();
  expect(ignored).toEqual([hero, c]);
});

test("a warp takes the members along", () => {
  const foes = three();
  const { system, hero, play, step } = stage(group("foes"), { targets: { foes } });
  play(0.5);
  const [before, delta] = [step(), new Vector3(100, 0, 40)];
  for (const { position } of [hero, ...foes]) position.addInPlace(delta);
  system.warp(delta);
  expectNear(step(0.01), before.add(delta), 6);
});

test("a recording that starts while a member leaves replays exactly", () => {
  const [a, b, c] = three();
  const { system, player, play } = stage(group("target", "foes"), { targets: { foes: [a, b, c] } });
  player.setTarget("foes", [c, b], { blend: linear(1) });
  play(0.1);
  const recorder = system.record();
  const poses = Array.from({ length: 60 }, (_, frame) => {
    b.position.x += 0.05;
    if (frame === 20) player.setTarget("foes", [a, b, new Actor(0, 0, -9), c]);
    if (frame === 40) system.push(group("foes"), { target: a, targets: { foes: [b, c] } });
    system.update(0.02);
    return poseOf(system);
  });
  const replay = new CameraReplay(recorder.save());
  expect(poses.map(() => (replay.step(), poseOf(replay)))).toEqual(poses);
});

test("a bad list is refused, and changes nothing", () => {
  const [a, b] = three();
  const { system, player, step } = stage(group("foes"), { targets: { foes: [a] } });
  for (const gap of [null, undefined])
    expect(() => player.setTarget("foes", [b, gap])).toThrow(`Target "foes" has ${gap} at index 1`);
  expect(() => player.setTarget("target", [a])).toThrow("The main target cannot be a list.");
  expect(() => system.push(group("foes"), { targets: { target: [a] } })).toThrow("cannot be a list");
  for (const member of [[b], 3]) expect(() => player.setTarget("foes", [b, member])).toThrow("A target must be");
  step(5);
  expectNear(system.pose.pivot, a.position);
});
