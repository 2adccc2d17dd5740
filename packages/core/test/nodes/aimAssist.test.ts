import { readFileSync } from "node:fs";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { describe, expect, test } from "@jest/globals";
import { CameraReplay } from "../../src/index.js";
import { Actor, anglesOf, arm, ceiling, createEvaluator, DEGREE, expectNear, rigOf, stage } from "../stage.js";
import { Deck, gapsOf } from "../worlds/deck.js";

const DISTANCE = 10;
/** The angle from the middle of a target to its edge. */
const EDGE = Math.atan(0.5 / DISTANCE) / DEGREE;
const assetOf = (armFields = {}, fields = {}) =>
  rigOf(arm({ length: 0, ...armFields }), {
    type: "AimAssist",
    targets: [{ target: "enemies" }],
    slowdown: 0.5,
    pull: 0.4,
    ...fields,
  });

function placeAt(enemy, yaw, y = 0) {
  enemy.position.set(DISTANCE * Math.sin(yaw * DEGREE), y, DISTANCE * Math.cos(yaw * DEGREE));
  return enemy;
}
const enemyAt = (yaw, y = 0) => placeAt(new Actor(), yaw, y);

function range(enemies, { asset = assetOf(), device = "stick", options = {} } = {}) {
  const game = stage(asset, { targets: { enemies }, options });
  game.system.look(0, 0, device);
  const angles = () => anglesOf(game.system.pose.rotation);
  /** Looks at a steady speed, and gives the yaw at the end. */
  const sweep = (seconds, speed, { rate = 100, each = (_time) => {} } = {}) => {
    game.play(seconds, (time, dt) => (each(time), game.system.look(speed * dt, 0)), rate);
    expect(game.errors).toEqual([]);
    return angles().yaw;
  };
  return { ...game, angles, sweep };
}

describe("slowdown", () => {
  test.each([
    ["stick", 1],
    ["touch", 1],
    ["mouse", 2],
  ])("with a %s, 2° of looking over a target turn the view by %d°", (device, yaw) => {
    expect(range([enemyAt(0)], { device }).sweep(1, 2)).toBeCloseTo(yaw, 6);
  });

  // At half speed the body costs its width. The fringe on the way in costs the integral of 1 / (1 - x / 2), less 1.
  const LOST = EDGE * (2 + 2 * Math.LN2 - 1);
  test.each([
    [30, 30],
    [240, 30],
    [10, 150],
    [30, 150],
    [240, 150],
  ])("a pass at %d fps and %d°/s loses what the maths says, and nothing on the way out", (rate, speed) => {
    expect(range([enemyAt(10)]).sweep(30 / speed, speed, { rate })).toBeCloseTo(30 - LOST, 1);
  });

  test("a crowd in one place is no stickier than one", () => {
    expect(range([enemyAt(10), enemyAt(10), enemyAt(10)]).sweep(1, 30)).toBeCloseTo(30 - LOST, 1);
  });

  test("slows a smoothed look as it arrives, and never turns it back", () => {
    const { system, play, angles } = range([enemyAt(0)], { asset: assetOf({ lookTime: 0.1 }) });
    system.look(4, 0);
    const yaws: number[] = [];
    play(2, () => yaws.push(angles().yaw));
    expect(yaws).toEqual([...yaws].sort((a, b) => a - b));
    expect(angles().yaw).toBeCloseTo(2, 6);
  });

  test("does not take the arm off a limit that the player pushes at", () => {
    expect(range([enemyAt(0)], { asset: assetOf({ maxYaw: 1 }) }).sweep(1, 50)).toBeCloseTo(1, 9);
  });

  test.each([false, true])("goes by the crosshair of a shoulder arm (right-handed: %s)", (rightHanded) => {
    const asset = assetOf({ length: 3, shoulder: [1.5, 1] });
    const turnWith = (enemy) => Math.abs(range([enemy], { asset, options: { rightHanded } }).sweep(1, -1));
    expect(turnWith(new Actor(rightHanded ? -1.5 : 1.5, 1, DISTANCE))).toBeCloseTo(0.5, 6);
    expect(turnWith(enemyAt(0))).toBeCloseTo(1, 6);
  });

  test("is not troubled by a target at the pivot, or nearer than the shoulder", () => {
    const asset = assetOf({ length: 3, shoulder: [1, 0] });
    expect(range([new Actor(), new Actor(0, 0, 0.5)], { asset }).sweep(1, 2)).toBeCloseTo(2, 6);
  });
});

describe("pull", () => {
  /** The yaw after a second in which a target in the crosshair moves right by `speed` degrees. */
  function track(speed, look, rate = 100) {
    const enemy = enemyAt(0);
    return range([enemy]).sweep(1, look, { rate, each: (time) => placeAt(enemy, speed * time) });
  }

  test.each([30, 240])("adds its share of the target's motion to the player's, at %d fps", (rate) => {
    expect(track(10, 10, rate)).toBeCloseTo(0.5 * 10 + 0.4 * 10, 6);
  });

  test("leaves the view still while the player does nothing", () => {
    expect(track(2, 0)).toBe(0);
  });

  test("follows and slows in pitch as in yaw", () => {
    const enemy = enemyAt(0);
    const { system, play, angles } = range([enemy]);
    play(1, (time, dt) => {
      enemy.position.y = DISTANCE * Math.tan(10 * time * DEGREE);
      system.look(0, -10 * dt);
    });
    expect(angles().pitch).toBeCloseTo(-0.5 * 10 - 0.4 * 10, 6);
  });

  test("never works against a turn", () => {
    expect(track(2, -1)).toBeCloseTo(-0.5, 6);
  });

  test.each([
    [1, 0.5 + 0.4 * 2],
    [-1, -0.5],
  ])("is the same for a finger that reports %d°/s in one frame of four", (speed, yaw) => {
    const enemy = enemyAt(0);
    const { system, play, angles } = range([enemy], { device: "touch" });
    const each = (time) => {
      placeAt(enemy, 2 * time);
      if (Math.round(time * 240) % 4 === 1) system.look(speed / 60, 0);
    };
    play(1, each, 240);
    expect(angles().yaw).toBeCloseTo(yaw, 6);
  });

  test.each([30, 240])("follows in a strafe, at %d fps", (rate) => {
    const { hero, sweep } = range([enemyAt(0)]);
    const yaw = sweep(0.5, 0, { rate, each: (time) => (hero.position.x = time) });
    expect(yaw).toBeCloseTo((-0.4 * Math.atan(0.5 / DISTANCE)) / DEGREE, 6);
  });

  test("does not follow a blink", () => {
    const enemy = enemyAt(0);
    expect(range([enemy]).sweep(0.01, 1, { each: () => placeAt(enemy, 40) })).toBeCloseTo(0.01, 6);
  });
});

test("skips a target that has died, has left the list, or is behind a wall", () => {
  const enemy = enemyAt(0, 0.2);
  const room = { height: 5 };
  const { player, sweep } = range([enemy], { options: { collision: ceiling(() => room.height) } });
  let last = 0;
  const share = () => (-last + (last = sweep(0.1, 1))) / 0.1;
  const shares = [
    () => {},
    () => (room.height = 0.1),
    () => (room.height = 5),
    () => player.setTarget("enemies", []),
    () => player.setTarget("enemies", [enemyAt(90), enemy]),
    () => (enemy.alive = false),
  ].map((change) => (change(), share()));
  expectNear(shares, [0.5, 1, 0.5, 1, 0.5, 1], 6);
});

test("the shooter preset helps only once it has enemies", () => {
  const asset = readFileSync(new URL("../../../../presets/shooter.json", import.meta.url), "utf8");
  const enemy = new Actor(0.7, 1.65 - 1.1 - DISTANCE * Math.tan(3 * DEGREE), DISTANCE);
  expect(range(null, { asset }).sweep(1, 2)).toBeCloseTo(2, 6);
  expect(range([enemy], { asset }).sweep(1, 2)).toBeCloseTo(2 * 0.6, 6);
});

describe("in a duel with a stick", () => {
  function duel({ deck = new Deck(false), rate = 60, device = "stick", onFrame = (_system, _frame) => {} } = {}) {
    const system = createEvaluator();
    const [hero, enemy] = [new Actor(), new Actor(1, 0, DISTANCE)];
    const asset = assetOf({ length: 3, shoulder: [0.5, 0.2], lookTime: 0.05 }, { targets: [{ target: "enemy" }] });
    system.push(asset, { target: deck.carry(hero), targets: { enemy: deck.carry(enemy) } }).setCarrier(deck);
    system.update(0);
    return Array.from({ length: 2 * rate }, (_, frame) => {
      const time = (frame + 1) / rate;
      deck.moveTo(time);
      hero.position.x = -time;
      enemy.position.set(1 + time, 0.2 * time, DISTANCE);
      onFrame(system, frame);
      system.look(18 / rate, -1 / rate, device);
      system.update(1 / rate);
      return deck.see(system.pose);
    });
  }

  test("30 and 240 fps end within a tenth of a degree, far from where a mouse does", () => {
    const [slow, fast, mouse] = [{ rate: 30 }, { rate: 240 }, { device: "mouse" }].map((how) => duel(how).slice(-1));
    expect(gapsOf(slow, fast).degrees).toBeLessThan(0.1);
    expect(gapsOf(mouse, fast).degrees).toBeGreaterThan(1);
  });

  test("it looks the same from a carrier that moves and tumbles", () => {
    expect(gapsOf(duel(), duel({ deck: new Deck(true) })).degrees).toBeLessThan(0.01);
  });

  test("a recording that starts in the middle replays exactly", () => {
    let recorder;
    const poses = duel({ onFrame: (system, frame) => frame === 40 && (recorder = system.record()) });
    const replay = new CameraReplay(recorder.save());
    replay.seek(replay.frameCount - 1);
    expect(replay.divergedAt).toBeUndefined();
    expect(Vector3.Distance(replay.pose.position, poses.at(-1).position)).toBe(0);
  });
});
