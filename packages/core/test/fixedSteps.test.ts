import { readFileSync } from "node:fs";
import { describe, expect, test } from "@jest/globals";
import { CameraReplay, defineNode, parseCameraAsset } from "../src/index.js";
import { Actor, createEvaluator, rigOf } from "./stage.js";

const firstPerson = readFileSync(new URL("../../../presets/first-person.json", import.meta.url), "utf8");

/** A game whose loop calls `step(seconds, time)` at a fixed rate. `play` gives what the rig read in each frame. */
function startGame(stepRate, frameTime, asset?) {
  const read = { speed: 0, yawRate: 0 };
  const meter = defineNode({
    type: "Meter",
    fields: {},
    update: (_pose, _fields, { target }) => void Object.assign(read, { speed: target.speed, yawRate: target.yawRate }),
  });
  const system = createEvaluator();
  const hero = new Actor();
  const player = system.push(asset ?? parseCameraAsset(rigOf({ type: "Meter" }), { nodes: [meter] }), { target: hero });
  system.update(0);
  let [frame, time, leftOver] = [0, 0, 0.3 / stepRate];
  const game = { system, player, hero, stepRate, frameTime, play };
  function play(seconds, step?, eachFrame?) {
    const readings = [];
    for (const end = time + seconds; time < end;) {
      const dt = game.frameTime(frame++);
      time += dt;
      for (leftOver += dt; leftOver >= 1 / game.stepRate; leftOver -= 1 / game.stepRate)
        step?.(1 / game.stepRate, time);
      eachFrame?.(dt, time);
      system.update(dt);
      readings.push({ ...read, fov: system.pose.fov, dt });
    }
    return readings;
  }
  return game;
}

const even = (rate) => () => 1 / rate;
const uneven = (rate, share) => (frame) => (1 + share * Math.sin(frame * frame)) / rate;
const walk = (actor, speed) => (seconds) => (actor.position.z += speed * seconds);
const worst = (readings, key, expected) => Math.max(...readings.map((each) => Math.abs(each[key] - expected)));

describe.each([
  [60, "144", even(144)],
  [60, "75", even(75)],
  [60, "120", even(120)],
  [60, "360", even(360)],
  [50, "60", even(60)],
  [30, "144", even(144)],
  [30, "60", even(60)],
  [10, "60", even(60)],
  [120, "144", even(144)],
  [60, "about 144", uneven(144, 0.4)],
  [60, "about 75", uneven(75, 0.3)],
  [30, "about 60", uneven(60, 0.5)],
])("with %i steps and %s frames a second", (stepRate, _, frameTime) => {
  test("speed and yaw rate are within 3% after 50 steps", () => {
    const { hero, play } = startGame(stepRate, frameTime);
    let yaw = 0;
    const step = (seconds) => walk(hero.face((yaw += 40 * seconds)), 5)(seconds);
    play(50 / stepRate, step);
    const readings = play(5, step);
    expect(worst(readings, "speed", 5)).toBeLessThan(0.15);
    expect(worst(readings, "yawRate", 40)).toBeLessThan(1.2);
  });

  test("a stop reads 0 within a step and a half and a frame, and the next walk is right from its first step", () => {
    const { hero, play } = startGame(stepRate, frameTime);
    play(60 / stepRate, walk(hero, 5));
    const stop = play(1);
    const held = stop.filter(({ speed }) => speed > 0).reduce((sum, { dt }) => sum + dt, 0);
    expect(held).toBeLessThan(1.55 / stepRate);
    const moving = play(1, walk(hero, 2)).filter(({ speed }) => speed > 0);
    expect(worst(moving, "speed", 2)).toBeLessThan(0.06);
  });

  test("the first-person view widens in a sprint alone", () => {
    const { hero, play } = startGame(stepRate, frameTime, firstPerson);
    play(1.5, walk(hero, 5));
    expect(worst(play(2, walk(hero, 5)), "fov", 68)).toBeLessThan(1e-9);
    play(0.7, walk(hero, 7));
    expect(worst(play(1, walk(hero, 7)), "fov", 76)).toBeLessThan(1e-9);
  });

  test("a hero reads 0 standing on a carrier, and its own speed walking on it", () => {
    const { hero, player, play } = startGame(stepRate, frameTime);
    const train = new Actor();
    player.setCarrier(train);
    const ride = (speed) => (seconds) => [walk(train, 15)(seconds), walk(hero, 15 + speed)(seconds)];
    play(1, ride(0));
    expect(worst(play(1, ride(0)), "speed", 0)).toBe(0);
    play(60 / stepRate, ride(2));
    expect(worst(play(1, ride(2)), "speed", 2)).toBeLessThan(0.06);
  });
});

test.each([60, 62])(
  "about %i frames a second, which hold no, one or two steps of 60 Hz, give an even speed",
  (rate) => {
    const { hero, play } = startGame(60, uneven(rate, 0.2));
    play(5, walk(hero, 5));
    expect(worst(play(20, walk(hero, 5)), "speed", 5)).toBeLessThan(0.15);
  },
);

test("a long frame does not show in the speed", () => {
  const { hero, play } = startGame(60, (frame) => (frame % 50 === 49 ? 0.058 : 1 / 144));
  play(1, walk(hero, 5));
  expect(worst(play(5, walk(hero, 5)), "speed", 5)).toBeLessThan(0.15);
});

test.each([20, 30, 120])("speed follows a change from 60 to %i steps a second", (rate) => {
  const game = startGame(60, even(144));
  game.play(2, walk(game.hero, 5));
  game.stepRate = rate;
  game.play(1, walk(game.hero, 5));
  expect(worst(game.play(1, walk(game.hero, 5)), "speed", 5)).toBeLessThan(0.15);
});

test("a hero that is moved in steps and turned in every frame has both speeds right", () => {
  const { hero, play } = startGame(30, even(144));
  const turn = (_, time) => hero.face(90 * time);
  play(2, walk(hero, 5), turn);
  const readings = play(1, walk(hero, 5), turn);
  expect(worst(readings, "speed", 5)).toBeLessThan(0.15);
  expect(worst(readings, "yawRate", 90)).toBeLessThan(1e-6);
});

test("what moves in every frame reads each frame's own speed, also after steps and after short stops", () => {
  const { hero, play } = startGame(60, uneven(60, 0.02));
  const stepped = startGame(30, even(144));
  stepped.play(1, walk(stepped.hero, 5));
  stepped.play(0.02, undefined, walk(stepped.hero, 3));
  expect(worst(stepped.play(1, undefined, walk(stepped.hero, 3)), "speed", 3)).toBeLessThan(1e-9);
  for (const speed of [5, 0, 2, 0, 9, 0, 1, 2]) {
    expect(worst(play(0.1, undefined, walk(hero, speed)), "speed", speed)).toBeLessThan(1e-9);
  }
});

test("a recording that starts between two steps replays exactly", () => {
  const { system, hero, play } = startGame(30, uneven(144, 0.3), firstPerson);
  play(1.01, walk(hero, 5));
  const recorder = system.record();
  const poses = [];
  system.onPoseUpdatedObservable.add(() => poses.push(system.pose.position.asArray()));
  play(1, walk(hero, 6));
  const replay = new CameraReplay(recorder.save());
  const replayed = [];
  while (replay.step()) replayed.push(replay.pose.position.asArray());
  expect(replayed).toEqual(poses);
});
