import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { describe, expect, test } from "@jest/globals";
import {
  Actor,
  arm,
  at,
  ceiling,
  createEvaluator,
  CUT,
  expectNear,
  linear,
  move,
  record,
  rigOf,
  stage,
} from "./stage.js";

const target = new Actor();
const cutting = { enter: [{ blend: CUT }], exit: [{ blend: CUT }], transitions: [{ blend: CUT }] };
const shot = (x) => ({ ...cutting, rigs: { main: at(x) } });

describe("priorities", () => {
  test("order the stack, and recency orders equals", () => {
    const { system, player, step } = stage(shot(1));
    const menu = system.push(shot(2), { target, priority: 10 });
    const car = system.push(shot(3), { target });
    expect(step().x).toBe(2);
    player.activate();
    expect(step().x).toBe(2);
    menu.priority = -1;
    expect([step().x, menu.priority]).toEqual([1, -1]);
    car.activate();
    expect(step().x).toBe(3);
    player.priority = 1;
    expect(step().x).toBe(1);
    player.remove();
    car.remove();
    expect(step().x).toBe(2);
  });

  test.each([NaN, "5", Infinity])("%s is refused", (priority) => {
    const { system, player } = stage(shot(1));
    expect(() => system.push(shot(2), { priority })).toThrow(/priority must be a finite number/);
    expect(() => (player.priority = priority)).toThrow(/priority must be a finite number/);
    expect(system.inspect().contexts).toHaveLength(1);
  });
});

describe("a child context", () => {
  const when = (x) => ({
    ...cutting,
    parameters: { on: false },
    director: { type: "PriorityQueue", entries: [{ rig: "main", when: "on" }] },
    rigs: { main: at(x) },
  });
  const parentAsset = {
    ...cutting,
    parameters: { aiming: false },
    director: { type: "PriorityQueue", entries: [{ rig: "walk" }, { rig: "aim", priority: 10, when: "aiming" }] },
    rigs: { walk: at(1), aim: at(2) },
  };
  function family(priority) {
    const game = stage(parentAsset);
    return { ...game, child: game.system.push(when(5), { target, parent: game.player, priority }) };
  }

  test("directs while it picks a rig, with at least the priority of its parent's pick", () => {
    const { child, step } = family(5);
    expect(step().x).toBe(1);
    child.set("on", true);
    expect(step().x).toBe(5);
    expect(step(0, { aiming: true }).x).toBe(2);
    child.priority = 10;
    expect(step().x).toBe(5);
    child.set("on", false);
    expect(step().x).toBe(2);
  });

  test("directs only while its parent is on top, whatever its own priority", () => {
    const { system, child, step } = family(100);
    child.set("on", true);
    const cutscene = system.push(shot(9), { target });
    expect(step().x).toBe(9);
    child.activate();
    expect(step().x).toBe(9);
    cutscene.remove();
    expect(step().x).toBe(5);
  });

  test("yields to a higher sibling, and to a child of its own", () => {
    const { system, player, child, step } = family(1);
    child.set("on", true);
    system.push(shot(6), { target, parent: player });
    expect(step().x).toBe(5);
    system.push(shot(7), { target, parent: child });
    expect(step().x).toBe(7);
    child.remove();
    expect(step().x).toBe(6);
  });

  test("leaves with its parent", () => {
    const { system, player, child, step } = family(0);
    system.push(shot(3), { target, priority: -1 });
    child.set("on", true);
    step();
    player.remove();
    expect([step().x, system.inspect().contexts.length]).toEqual([3, 1]);
    expect(() => child.activate()).toThrow(/removed/);
  });

  test("with no target, has its parent's", () => {
    const { system, player, hero, step } = stage(shot(1));
    system.push(shot(5), { parent: player });
    hero.position.x = 100;
    expect(step().x).toBe(105);
    player.setTarget("target", new Actor(200));
    expect(step().x).toBe(205);
  });

  test("rides on its parent's carrier, until it is given its own", () => {
    const { system, player, play } = stage(shot(1));
    const child = system.push(shot(5), { target, parent: player });
    player.setCarrier(new Actor().face(0, 0, 90), { time: 0 });
    play(0.1);
    expectNear(system.pose.position, [0, 5, 0]);
    child.setCarrier(null, { time: 0 });
    play(0.1);
    expectNear(system.pose.position, [5, 0, 0]);
  });

  test("needs a live parent of the same system, which it can never change", () => {
    const { system, player, child } = family(0);
    const stranger = createEvaluator().push(shot(1));
    for (const parent of [stranger, {}, null])
      expect(() => system.push(shot(2), { parent })).toThrow("A parent must be a context of the same camera system.");
    expect(() => player.activate({ parent: child })).toThrow(/Unknown option "parent"/);
    player.remove();
    expect(() => system.push(shot(2), { parent: child })).toThrow(/was removed/);
    expect(system.inspect().contexts).toEqual([]);
  });
});

describe("with timeScale 0", () => {
  test("a realTime menu blends in and out, and the game's shake stands still", () => {
    const shaking = {
      layers: { global: ["shake"] },
      rigs: { main: at(0), shake: { nodes: [{ type: "Shake", offset: [0, 1, 0], angles: [0, 0, 0] }] } },
    };
    const { system, play } = stage(shaking);
    play(1.03);
    system.timeScale = 0;
    const { y } = system.pose.position;
    expect(Math.abs(y)).toBeGreaterThan(0.01);
    play(0.2);
    expect(system.pose.position.y).toBe(y);

    const menu = system.push(rigOf(move("10 + 0 * rig.time")), { target, realTime: true, blend: linear(1) });
    play(0.5);
    expectNear([system.pose.position.x], [5]);
    play(0.6);
    expectNear([system.inspect().layers.main[0].time], [1.1], 1);
    menu.remove({ blend: linear(1) });
    play(0.25);
    expectNear([system.pose.position.x], [7.5]);
    play(1);
    expectNear([system.pose.position.x], [0]);
  });

  test("an impulse stands still under it", () => {
    const { system, play } = stage(rigOf());
    system.push(rigOf(), { target, realTime: true, blend: CUT });
    system.impulse({ duration: 1 });
    play(0.13);
    system.timeScale = 0;
    play(0.01);
    const before = system.pose.position.clone();
    play(2);
    expect(before.length()).toBeGreaterThan(0.001);
    expectNear(system.pose.position, before, 9);
  });

  test.each([
    [true, 4],
    [false, 1],
  ])("an orbit away from a wall, with realTime %s, has an arm of %d", (realTime, length) => {
    const asset = rigOf(arm({ pitch: 90, maxPitch: 90 }), { type: "Occlusion", radius: 0.25 });
    const { system, play } = stage(asset, { realTime, options: { collision: ceiling(() => 1.25) } });
    system.timeScale = 0;
    system.look(0, -90);
    play(4);
    expectNear([system.pose.position.length()], [length], 1);
  });

  test("realTime must be true or false", () => {
    expect(() => stage(shot(1), { realTime: "yes" })).toThrow("realTime must be true or false.");
  });
});

test("on a belt that warps in every frame, a hero who walks against it has their own speed", () => {
  const { system, hero, play } = stage(rigOf({ type: "Lens", fov: "50 + target.forwardSpeed" }));
  play(1, (_, dt) => {
    hero.position.z += (3 - 4) * dt;
    system.warp(new Vector3(0, 0, -4 * dt));
  });
  expectNear([system.pose.fov], [53]);
});

test("a looping Sequence of one shot starts over", () => {
  const director = { type: "Sequence", loop: true, shots: [{ rig: "main", duration: 1 }] };
  const { system, play } = stage({ ...cutting, director, ...rigOf(move("rig.time")) });
  play(2.5);
  expectNear([system.pose.position.x], [0.5], 1);
});

describe("a named target that changes", () => {
  const asset = rigOf({ type: "Attach", target: "who" });

  test("blends if it is asked to, also in the middle of such a blend", () => {
    const { system, player, play } = stage(asset, { targets: { who: new Actor() } });
    const cuts = record(system.onCutObservable);
    player.setTarget("who", new Actor(4), { blend: linear(1) });
    play(0.5);
    expectNear(system.pose.position, [2, 0, 0]);
    player.setTarget("who", new Actor(0, 0, 8), { blend: linear(1) });
    play(0.25);
    expectNear(system.pose.position, [3 * 0.75, 0, 2]);
    play(1);
    expectNear(system.pose.position, [0, 0, 8]);
    expect(cuts).toEqual([]);
  });

  test("is a reported cut if it is asked to be", () => {
    const { system, player, step } = stage(asset, { targets: { who: new Actor() } });
    const cuts = record(system.onCutObservable);
    player.setTarget("who", new Actor(4), { blend: CUT });
    expect([step(0.01).x, cuts.length]).toEqual([4, 1]);
  });

  test("blends from nobody too", () => {
    const { system, player, play } = stage(asset);
    play(0.1);
    player.setTarget("who", new Actor(4), { blend: linear(1) });
    play(0.02);
    expect(system.pose.position.x).toBeLessThan(0.1);
    play(1);
    expectNear(system.pose.position, [4, 0, 0]);
  });
});
