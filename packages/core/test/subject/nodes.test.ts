import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { describe, expect, test } from "@jest/globals";
import { Actor, arm, DEGREE, move, rigOf, stage } from "../stage.js";
import { above, failures, placeOf, reachOf, slideOf, wander, worstOf } from "./shots.js";

const SEEDS = Number(process.env.SEEDS ?? 6);

const anyArm = ({ random }) => arm({ length: random(4, 15), pitch: random(0, 35), yaw: random(-180, 180) });
const anyLens = ({ random, pick }) => ({ type: "Lens", fov: random(35, 80), orthoHeight: pick(0, 0, random(3, 6)) });
const anyZones = ({ random }) => ({
  screen: [random(-0.3, 0.3), random(-0.3, 0.3)],
  deadZone: [random(0, 0.2), random(0, 0.2)],
  hardZone: [random(0.2, 0.6), random(0.2, 0.6)],
  time: random(0, 1),
});
const anyPlace = (random, size) => [random(-size, size), random(-size, size) / 4, random(-size, size)];

/** The farthest out that any of some points gets, while actors wander and the player looks about. */
function roam(game, { random, rate }, actors, points, motion = {}) {
  const walks = actors.map((actor) => wander(actor, random, motion));
  const turn = random(-200, 200);
  const before = (dt) => (walks.forEach((walk) => walk(dt)), game.system.look(turn * dt, 0));
  return worstOf(game, 3, rate, before, () => Math.max(...points().map((point) => reachOf(game.system, point))));
}

describe("under random motion, the subject stays on screen", () => {
  test.each(["LookAt", "Frame"])("%s, with any zones", (type) => {
    const measure = (dice) => {
      const lag = { type: "Lag", time: dice.random(0, 0.1) };
      const game = stage(rigOf(lag, anyArm(dice), anyLens(dice), { type, ...anyZones(dice) }), {
        options: dice.options,
      });
      return roam(game, dice, [game.hero], () => [game.hero.position]);
    };
    expect(failures(SEEDS, 0.9, measure)).toEqual([]);
  });

  test("LookAhead, with any lead", () => {
    const measure = (dice) => {
      const lead = { type: "LookAhead", lead: dice.random(0, 3), time: dice.random(0, 1), hardZone: [0.8, 0.8] };
      const game = stage(rigOf(anyArm(dice), anyLens(dice), lead), { options: dice.options });
      return roam(game, dice, [game.hero], () => [game.hero.position], { speed: 25 });
    };
    expect(failures(SEEDS, 0.8001, measure)).toEqual([]);
  });

  test.each(["distance", "fov", "orthoHeight"])("GroupFrame by %s, with a group of any size and spread", (fit) => {
    const measure = (dice) => {
      const { random, pick, options } = dice;
      const size = pick(0.1, 3, 30, 300);
      const actors = Array.from({ length: pick(1, 2, 3, 8) }, () => new Actor(...anyPlace(random, size)));
      const members = actors.map((_, at) => ({ target: `m${at}`, weight: random(0.1, 5), radius: random(0, 2) }));
      // A camera that stays put can show only what it stands outside of.
      const boom = { ...anyArm(dice), ...(fit === "fov" && { length: 2 * size + 50 }) };
      const lens = { ...anyLens(dice), orthoHeight: fit === "orthoHeight" ? 2 : 0 };
      const targets = Object.fromEntries(actors.map((actor, at) => [`m${at}`, actor]));
      const game = stage(rigOf(boom, lens, { type: "GroupFrame", targets: members, fit }), { options, targets });
      return roam(game, dice, actors, () => actors.map(({ position }) => position));
    };
    expect(failures(SEEDS, 0.9001, measure)).toEqual([]);
  });

  test("LockOn, with an enemy at any distance", () => {
    const measure = (dice) => {
      const { random, pick, options, rate } = dice;
      const enemy = new Actor(...anyPlace(random, pick(1, 5, 50)));
      const lock = { type: "LockOn", bias: random(0.3, 0.7), maxFov: 170 };
      const game = stage(rigOf(move(0, 1), anyArm(dice), lock), { options, targets: { enemy } });
      const walks = [game.hero, enemy].map((actor) => wander(actor, random, { speed: 6, climb: 0.2 }));
      const reach = () => Math.max(...[game.hero, enemy].map((actor) => reachOf(game.system, above(actor, 1))));
      return worstOf(game, 3, rate, (dt) => walks.forEach((walk) => walk(dt)), reach);
    };
    expect(failures(SEEDS, 0.9001, measure)).toEqual([]);
  });

  test("Spline and LookAt, on any rail", () => {
    const measure = (dice) => {
      const { random, pick } = dice;
      const size = pick(3, 20, 200);
      const points = Array.from({ length: pick(2, 3, 9) }, () => anyPlace(random, size));
      const rail = { type: "Spline", points, closed: pick(false, true), offset: random(-5, 5) };
      const game = stage(rigOf(rail, { type: "LookAt", hardZone: [0.7, 0.7], time: random(0, 1) }), {
        options: dice.options,
      });
      return roam(game, dice, [game.hero], () => [game.hero.position]);
    };
    expect(failures(SEEDS, 1, measure)).toEqual([]);
  });

  test.each([
    ["box", "side"],
    ["box", "pitched"],
    ["outline", "side"],
    ["outline", "overhead"],
    ["outline", "pitched"],
    ["L", "side"],
    ["L", "pitched"],
  ])("Confine, in a %s of any size, with a %s orthographic view", (shape, view) => {
    const measure = ({ random, pick, options, rate }) => {
      const orthoHeight = random(4, 20);
      const [width, length] = [0, 1].map(() => pick(2, 10, 60) * random(1, 2));
      const pitch = { side: 0, overhead: 90, pitched: random(30, 70) }[view];
      const plane = view === "side" ? "xy" : "xz";
      const second = plane[1];
      const corners =
        shape === "L"
          ? [
              [-1, -1],
              [1, -1],
              [1, 0.2],
              [0.2, 0.2],
              [0.2, 1],
              [-1, 1],
            ]
          : [
              [-1, -1],
              [1, -1],
              [1, 1],
              [-1, 1],
            ];
      const max = view === "side" ? [width, length, 50] : [width, 50, length];
      const bounds =
        shape === "box"
          ? { min: max.map((value) => -value), max }
          : { plane, polygon: corners.map(([a, b]) => [a * width, b * length]) };
      const nodes = [
        arm({ length: 30, pitch, maxPitch: 90, input: false }),
        { type: "Lens", orthoHeight },
        { type: "Confine", ...bounds },
      ];
      const game = stage(rigOf(...nodes), { options });
      const { position } = game.hero;
      // The hero walks to the end of each wing, by way of the middle.
      const stops = [
        [0, 0],
        [random(0.5, 0.99), random(-0.99, 0.1)],
        [0, 0],
        [random(-0.99, 0.1), random(0.5, 0.99)],
      ];
      const walk = (_, time) => {
        const [from, to] = [stops[Math.floor(time)], stops[Math.floor(time) + 1]];
        position.x = width * (from[0] + (to[0] - from[0]) * (time % 1));
        position[second] = length * (from[1] + (to[1] - from[1]) * (time % 1));
      };
      return worstOf(game, 3, rate, walk, () => reachOf(game.system, position));
    };
    // At a wing's mouth the hero is on the very edge.
    expect(failures(SEEDS, shape === "L" ? 1.0001 : 1, measure)).toEqual([]);
  });
});

describe("the player's turning never moves a still subject on screen", () => {
  const afterWalk = (dice, nodes, more = {}) => {
    const game = stage(rigOf(...nodes), { options: dice.options, ...more });
    const walk = wander(game.hero, dice.random, { speed: 3 });
    game.play(0.5, (_, dt) => walk(dt));
    game.play(40, undefined, 0.5);
    return game;
  };

  describe.each(["LookAt", "Frame"])("%s", (type) => {
    test.each([
      ["at the pivot", () => [0, 0, 0], []],
      ["away from the pivot", (random) => anyPlace(random, 1), []],
      ...(type === "LookAt" ? [["with lag after the arm", () => [0, 0, 0], [{ type: "Lag", time: 0.05 }]]] : []),
    ])("%s", (_, placeFor, between) => {
      const measure = (dice) => {
        const offset = placeFor(dice.random);
        const more = type === "Frame" && dice.pick({}, { distance: 6 });
        const framing = { type, ...anyZones(dice), ...more };
        const game = afterWalk(dice, [move(...offset), anyArm(dice), ...between, anyLens(dice), framing]);
        return slideOf(game, game.hero.position, dice);
      };
      // Less than a pixel.
      expect(failures(SEEDS, 1e-3, measure)).toEqual([]);
    });
  });

  test.each([
    ["LookAhead", { space: "camera" }],
    ["GroupFrame", { targets: [{}] }],
    ["LockOn", {}],
  ])("%s", (type, fields) => {
    const measure = (dice) => {
      const game = afterWalk(dice, [anyArm(dice), anyLens(dice), { type, ...fields }]);
      return slideOf(game, game.hero.position, dice);
    };
    expect(failures(SEEDS, 1e-6, measure)).toEqual([]);
  });

  test.each(["LookAt", "Frame"])("but %s still trails the subject's own motion, alike at any frame rate", (type) => {
    const [slow, fast] = [30, 240].map((rate) => {
      const other = new Actor();
      const game = stage(rigOf(arm({ length: 8 }), { type, target: "other", time: 0.3 }), {
        targets: { other },
      });
      game.play(1, (time, dt) => ((other.position.x = 3 * time), game.system.look(90 * dt, 0)), rate);
      return placeOf(game.system, other.position)[0];
    });
    expect(fast).toBeGreaterThan(0.02);
    expect(slow).toBeCloseTo(fast, 2);
  });
});

describe("a target that blinks", () => {
  const forwardOf = ({ pose }) => Vector3.Forward().applyRotationQuaternion(pose.rotation);
  const group = (fit) => ({ type: "GroupFrame", targets: [{}, { target: "enemy" }], fit });

  test.each([
    ["LockOn", { type: "LockOn" }],
    ["GroupFrame by distance", group("distance")],
    ["GroupFrame by fov", group("fov")],
  ])("is followed by %s just as a change of target is, at under 5° a frame", (_, node) => {
    const [blinked, swapped] = [true, false].map((isBlink) => {
      const enemy = new Actor(0, 0, 6);
      const { system, player, play } = stage(rigOf(arm(), node), { targets: { enemy } });
      play(0.5);
      if (isBlink) enemy.position.set(6, 0, 0);
      else player.setTarget("enemy", new Actor(6, 0, 0));
      const path = [];
      play(2, () => path.push([forwardOf(system), system.pose.position.clone()]), 60);
      expect(reachOf(system, new Vector3(6, 1, 0))).toBeLessThan(1);
      return path;
    });
    expect(blinked.flat().map((vector) => vector.asArray())).toEqual(swapped.flat().map((vector) => vector.asArray()));
    const turns = blinked.slice(1).map(([forward], at) => Vector3.Distance(forward, blinked[at][0]) / DEGREE);
    expect(Math.max(...turns)).toBeLessThan(5);
  });

  test("gives LookAhead no lead", () => {
    const { system, hero, play } = stage(rigOf({ type: "LookAhead" }));
    play(0.5);
    hero.position.x = 100;
    play(0.2);
    expect(system.pose.position.x).toBe(100);
  });

  test.each([1 / 144, 1 / 30])("is not a jet that speeds up to 400 m/s in steps of %d s", (step) => {
    const enemy = new Actor();
    const game = stage(rigOf(arm(), { type: "GroupFrame", targets: [{ target: "enemy" }] }), { targets: { enemy } });
    const fly = (_, time) => (enemy.position.x = 50 * (Math.floor(time / step + 1e-6) * step) ** 2);
    expect(worstOf(game, 4, 144, fly, () => reachOf(game.system, enemy.position))).toBeLessThan(1e-6);
  });
});
