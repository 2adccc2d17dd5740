import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { describe, expect, test } from "@jest/globals";
import { createRandom } from "../../../../test-support/random.js";
import { CameraReplay } from "../../src/index.js";
import { poseOf } from "../game.js";
import { Actor, arm, armEnd, at, ceiling, CUT, expectNear, linear, move, stage } from "../stage.js";

const LAYERS = ["base", "main", "global", "visual"] as const;
const attach = (target) => ({ type: "Attach", target });
const rigs = {
  idle: at(0),
  still: at(0),
  onMain: { nodes: [attach("target")] },
  onVictim: { nodes: [attach("victim")] },
  lagging: { nodes: [attach("victim"), { type: "Lag", time: 0.5 }] },
  byGap: { nodes: [move("distance('victim')")] },
  behind: { nodes: [arm({ input: false })] },
  brief: { duration: 0.3, nodes: [arm(), { type: "GroupFrame", targets: [{}, { target: "victim" }] }] },
  lift: { nodes: [move(0, 2), { type: "Lag" }] },
};
const cut = { blend: CUT };

describe.each(LAYERS)("on %s", (layer) => {
  test("a rig has its own targets, the context's for other names, and leaves those as they were", () => {
    const [caster, victim, other] = [new Actor(10), new Actor(10, 0, 4), new Actor(10, 0, -7)];
    const { system, player, step } = stage({ rigs }, { targets: { victim: other } });
    const before = system.inspect().contexts[0].targets;
    const shows = (rig, targets, place) => {
      const handle = player.addRig(rig, layer, { targets, ...cut });
      expectNear(step(0.1), place);
      expect(system.inspect().contexts[0].targets).toEqual(before);
      handle.remove(cut);
      expectNear(step(0.1), [0, 0, 0]);
    };
    shows("onMain", { target: caster }, caster.position);
    shows("onVictim", { victim }, victim.position);
    shows("onVictim", { victim: [victim, other] }, victim.position);
    shows("onVictim", { target: caster, victim: null }, other.position);
    shows(["onMain", "byGap"], { target: caster, victim }, [14, 0, 0]);
  });

  test("their bodies do not block while it lasts, and inspect() names them", () => {
    let ignored;
    const collision = { ...ceiling(() => Infinity), ignoreTargets: (targets) => (ignored = [...targets]) };
    const [caster, a, b] = [new Actor(1), new Actor(2), new Actor(3)];
    const { system, player, hero, play, step } = stage({ rigs }, { options: { collision } });
    player.addRig("brief", layer, { targets: { target: caster, victim: [a, b] } });
    step();
    expect(ignored).toEqual([hero, caster, a, b]);
    const { targets } = system.inspect().layers[layer].at(-1);
    expect(Object.keys(targets)).toEqual(["target", "victim", "victim[0]", "victim[1]"]);
    expect(targets["victim[1]"].position).toEqual([3, 0, 0]);
    play(2);
    expect(ignored).toEqual([hero]);
  });

  test("it keeps them, and its lag, through a warp and a reload", () => {
    const [victim, delta] = [new Actor(5), new Vector3(0, 0, 100)];
    const { system, player, hero, step } = stage({ rigs });
    player.addRig("lagging", layer, { targets: { target: victim, victim }, ...cut });
    step(0.1);
    victim.position.x = 6;
    const { x } = step(0.1);
    expect(x).toBeLessThan(5.5);
    for (const { position } of [hero, victim]) position.addInPlace(delta);
    system.warp(delta);
    player.reload({ rigs });
    expectNear(step(), [x, 0, 100], 6);
    expectNear(step(20), [6, 0, 100]);
  });

  test("one that rides the context's carrier stands still", () => {
    const [ship, victim] = [new Actor(), new Actor(5)];
    const { player, play, step } = stage({ rigs }, { hero: ship });
    player.setCarrier(ship, { time: 0 });
    play(0.1);
    player.addRig("lagging", layer, { targets: { victim }, ...cut });
    play(1, (time) => (ship.position.z = victim.position.z = 30 * time));
    expectNear(step(), [5, 0, 30]);
  });
});

test("one rig on two casters blends between them, and goes back to the first when the second ends", () => {
  const { player, step } = stage({ rigs });
  player.addRig("still", "main", { targets: { target: new Actor(10) }, ...cut });
  step();
  const second = player.addRig("still", "main", { targets: { target: new Actor(20) }, blend: linear(1) });
  expectNear(step(0.25), [12.5, 0, 0]);
  expectNear(step(1), [20, 0, 0]);
  second.remove({ blend: linear(1) });
  expectNear(step(0.5), [15, 0, 0]);
});

test("a merge between two victims does not jump to the second", () => {
  const { player, step } = stage({ rigs });
  player.addRig("onVictim", "main", { targets: { victim: new Actor(10) }, ...cut });
  step();
  player.addRig("onVictim", "main", { targets: { victim: new Actor(20) }, blend: linear(1), merge: true });
  expectNear(step(0.25), [12.5, 0, 0]);
});

test("each shot starts behind its own caster, on top of the Base layer", () => {
  const { player, step } = stage({ rigs, layers: { base: ["lift"] } });
  for (const yaw of [90, -30]) {
    player.addRig("behind", "main", { targets: { target: new Actor(0, 5).face(yaw) }, ...cut });
    expectNear(step(0.1), Vector3.FromArray(armEnd(4, yaw)).addInPlaceFromFloats(0, 7, 0));
  }
});

test("the context can take the caster for its own main target, and let it go, with no effect on the shot", () => {
  const caster = new Actor(10);
  const { player, step } = stage({ rigs });
  player.addRig("still", "main", { targets: { target: caster }, ...cut });
  step();
  player.setTarget("target", caster);
  player.setTarget("target", null);
  caster.position.x = 12;
  expectNear(step(0.1), [12, 0, 0]);
});

test("a shot under an overlay keeps its Base layer's lag, and lets its targets go if it ended meanwhile", () => {
  let ignored;
  const collision = { ...ceiling(() => Infinity), ignoreTargets: (targets) => (ignored = [...targets]) };
  const caster = new Actor(10);
  const { system, player, hero, play, step } = stage({ rigs, layers: { base: ["lift"] } }, { options: { collision } });
  const shot = player.addRig("still", "main", { targets: { target: caster }, ...cut });
  const cover = () => system.push({ overlay: true, rigs }, { target: hero, ...cut });
  step();
  caster.position.x = 11;
  const lagging = step(0.02);
  expect(lagging.x).toBeLessThan(10.5);
  let overlay = cover();
  for (let frame = 0; frame < 3; frame++) step();
  overlay.remove(cut);
  expectNear(step(), lagging);
  overlay = cover();
  play(0.1);
  shot.remove(cut);
  play(0.1);
  overlay.remove(cut);
  play(0.1);
  expect(ignored).toEqual([hero]);
});

test.each([
  ["where the context last saw it", true, 20],
  ["on the main target, if the context never saw it", false, 3],
])("a victim that is gone before the next update is filmed %s", (_, isListed, x) => {
  const victim = new Actor(20);
  const enemies = isListed ? [new Actor(9), victim] : [];
  const { system, player, step } = stage({ rigs }, { hero: new Actor(3), targets: { enemies } });
  step();
  const recorder = system.record();
  player.addRig("onVictim", "main", { targets: { victim }, ...cut });
  victim.sample = () => false;
  expectNear(step(0.1), [x, 0, 0]);
  const replay = new CameraReplay(recorder.save());
  replay.step();
  expectNear(replay.pose.position, [x, 0, 0]);
});

test("bad targets are refused, and add no rig", () => {
  const { player, step } = stage({ rigs });
  const add = (targets) => () => player.addRig("lift", "main", { targets, ...cut });
  expect(add({ victim: 3 })).toThrow("A target must be");
  expect(add({ target: [new Actor()] })).toThrow("cannot be a list");
  expect(add([new Actor()])).toThrow("need names");
  expectNear(step(1), [0, 0, 0]);
});

test("the targets of a rig that has ended can be collected, though the game keeps its handle", async () => {
  const { player, play } = stage({ rigs, layers: { base: ["lift"] } });
  const references = [];
  const add = (rig, layer) => {
    const [target, member] = [new Actor(1), new Actor(2)];
    references.push(new WeakRef(target), new WeakRef(member));
    return player.addRig(rig, layer, { targets: { target, victim: [member] } });
  };
  const handles = LAYERS.flatMap((layer) => [add("lagging", layer), add("brief", layer), add("brief", layer)]);
  play(1);
  for (const handle of handles) handle.remove();
  play(2);
  setFlagsFromString("--expose-gc");
  await new Promise((resolve) => setTimeout(resolve));
  runInNewContext("gc")();
  expect(references.filter((reference) => reference.deref())).toEqual([]);
  handles[0].remove();
});

test("a recording replays exactly, wherever among overlapping abilities it starts", () => {
  for (let seed = 0; seed < 12; seed++) {
    const random = createRandom(seed);
    const oneOf = (list) => list[Math.floor(random(0, list.length))];
    const actors = [new Actor(), new Actor(4, 0, 3), new Actor(-3, 0, 6), new Actor(2, 0, -5)];
    const asset = { rigs, layers: { base: ["lift"] } };
    const { system, player, errors } = stage(asset, { hero: actors[0] });
    const some = () => oneOf([null, oneOf(actors), actors.filter(() => random() < 0.6)]);
    const options = () => ({ blend: oneOf([linear(0.4), CUT, { type: "Inertial" }]), merge: random() < 0.4 });
    const [handles, contexts] = [[], []];
    const cast = (context) => {
      const targets = { target: oneOf([null, ...actors]), victim: some() };
      const rig = oneOf(["lagging", "brief", "behind"]);
      handles.push(context.addRig(rig, oneOf(["main", ...LAYERS]), { targets, ...options() }));
    };
    const calls = [
      ...new Array(4).fill(() => cast(oneOf([player, ...contexts]))),
      ...new Array(2).fill(() => handles.splice(random(0, handles.length), 1)[0]?.remove(options())),
      () => player.setTarget("victim", some(), options()),
      () => player.setTarget("target", oneOf(actors), options()),
      () => player.setCarrier(oneOf([null, actors[3]])),
      () => player.reload(asset),
      () => system.warp(new Vector3(1, 0, 2)),
      () => (contexts.length > 0 ? contexts.pop().remove() : contexts.push(system.push(asset, { target: actors[1] }))),
    ];
    const frame = (_, count) => {
      actors.forEach((actor, index) => (actor.face(count * index).position.x += 0.1 * Math.sin(count / 9 + index)));
      if (random() < 0.3) oneOf(calls)();
      system.update(0.03);
      return poseOf(system);
    };
    Array.from({ length: 20 + 4 * seed }, frame);
    cast(player);
    const recorder = system.record();
    const poses = Array.from({ length: 50 }, frame);
    const replay = new CameraReplay(recorder.save());
    expect({ seed, errors, poses: poses.map(() => (replay.step(), poseOf(replay))) }).toEqual({
      seed,
      errors: [],
      poses,
    });
  }
});
