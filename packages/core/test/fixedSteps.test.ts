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

describe.each([
  [120, "75", even(75)],
  [120, "50", even(50)],
  [240, "55", even(55)],
  [60, "50", even(50)],
  [60, "45", even(45)],
  [60, "57", even(57)],
  [60, "about 60", uneven(60, 0.5)],
  [60, "about 58", uneven(58, 0.1)],
  [60, "about 45", uneven(45, 0.2)],
  [120, "about 60", uneven(60, 0.2)],
])("with as many as %i steps to %s frames a second", (stepRate, _, frameTime) => {
  test("speed and yaw rate are within 3% after two seconds", () => {
    const { hero, play } = startGame(stepRate, frameTime);
    let yaw = 0;
    const step = (seconds) => walk(hero.face((yaw += 40 * seconds)), 5)(seconds);
    play(2, step);
    const readings = play(10, step);
    expect(worst(readings, "speed", 5)).toBeLessThan(0.15);
    expect(worst(play(5, step), "yawRate", 40)).toBeLessThan(1.2);
  });

  test("speed follows stops, sudden changes and an acceleration", () => {
    const { hero, play } = startGame(stepRate, frameTime);
    play(3, walk(hero, 5));
    for (const speed of [0, 2, 4, 7, 2, 0, 5]) {
      play(0.3, walk(hero, speed));
      expect(worst(play(1, walk(hero, speed)), "speed", speed)).toBeLessThanOrEqual(0.05 * speed);
    }
    let speed = 5;
    const speedUp = (seconds) => walk(hero, (speed += 3 * seconds))(seconds);
    while (speed < 12) expect(play(1e-3, speedUp)[0].speed / speed).toBeCloseTo(1, 1);
  });

  test("the first-person view widens in a sprint alone", () => {
    const { hero, play } = startGame(stepRate, frameTime, firstPerson);
    play(3, walk(hero, 5));
    expect(worst(play(2, walk(hero, 5)), "fov", 68)).toBeLessThan(1e-9);
    play(1, walk(hero, 7));
    expect(worst(play(1, walk(hero, 7)), "fov", 76)).toBeLessThan(1e-9);
  });
});

test.each([
  ["even", even(60)],
  ["uneven", uneven(60, 0.5)],
  ["now and then twice as long", (frame) => (frame % 3 ? 1 : 2) / 60],
])("with frames that are %s, whole multiples of a speed are not taken for steps", (_, frameTime) => {
  const { hero, play } = startGame(60, frameTime);
  const expectExact = (frames, speed) => {
    for (let frame = 0; frame < frames; frame++)
      expect(play(1e-3, undefined, walk(hero, speed))[0].speed).toBeCloseTo(speed, 9);
  };
  for (let speed = 1; speed < 9; speed++) expectExact(1, speed);
  for (const frames of [30, 5, 2]) for (const speed of [2, 4, 2, 4, 6, 4, 2, 4, 2, 1]) expectExact(frames, speed);
  expectExact(1, 2);
  expectExact(30, 1);
});

test.each([
  [120, 75],
  [60, 50],
])("what stops moving in %i steps at %i frames a second soon reads each frame's own speed", (stepRate, frameRate) => {
  const { hero, play } = startGame(stepRate, even(frameRate));
  play(2, walk(hero, 5));
  play(0.5, undefined, walk(hero, 5));
  expect(worst(play(1, undefined, walk(hero, 5)), "speed", 5)).toBeLessThan(1e-9);
});

test("a speed that shakes by a third in every frame is not taken for steps", () => {
  const { hero, play } = startGame(60, even(60));
  const speedIn = (frame) => 6 + 2 * Math.sin(frame * frame);
  let frames = 0;
  const readings = play(60, undefined, (dt) => walk(hero, speedIn(frames++))(dt));
  expect(readings.filter(({ speed }, frame) => Math.abs(speed - speedIn(frame)) > 1e-9)).toEqual([]);
});

test("a mouse's whole counts are not taken for steps", () => {
  const { hero, play } = startGame(60, even(60));
  let yaw = 0;
  for (let frame = 0; frame < 60; frame++) {
    const counts = 1 + (frame % 2);
    expect(play(1e-3, undefined, () => hero.face((yaw += counts)))[0].yawRate).toBeCloseTo(60 * counts, 6);
  }
});

describe.each([
  [60, 144],
  [30, 144],
  [60, 75],
  [120, 75],
])("a 15 m/s train with %i steps and %i frames a second", (stepRate, frameRate) => {
  const lagging = rigOf({ type: "Lag", time: 0.3 });
  /** Plays the change at each place between two steps. The speeds are the hero's along the train, in the scene. */
  function* changes(isBoarding, before, after, asset?, isSmooth = false) {
    for (let phase = 0; phase < 6; phase++) {
      const { system, hero, player, play } = startGame(stepRate, even(frameRate), asset);
      const train = new Actor();
      const go = (speed) => (seconds) => [walk(train, 15)(seconds), walk(hero, speed)(seconds)];
      const trails = [];
      system.onPoseUpdatedObservable.add(() => trails.push(hero.position.z - system.pose.position.z));
      if (!isBoarding) player.setCarrier(train);
      const playAt = (seconds, speed) => (isSmooth ? play(seconds, undefined, go(speed)) : play(seconds, go(speed)));
      playAt(3 + phase / frameRate, before);
      player.setCarrier(isBoarding ? train : null);
      trails.splice(0, trails.length - 1);
      yield { readings: playAt(1, after), trails };
    }
  }

  describe.each([
    ["boarding at its speed", true, 15, 15, 15, 0],
    ["boarding at a run", true, 17, 17, 17, 2],
    ["boarding from a stand", true, 0, 15, 0, 0],
    ["leaving at its speed", false, 15, 15, 0, 15],
    ["leaving at a run", false, 17, 17, 2, 17],
    ["leaving to a stand", false, 15, 0, 0, 0],
  ])("%s", (_, isBoarding, before, after, from, to) => {
    test("eases the speed over half a second", () => {
      for (const { readings } of changes(isBoarding, before, after)) {
        const errors = readings.map(({ speed }, frame) => {
          const share = Math.min(frame / frameRate / 0.5, 1);
          return Math.abs(speed - from - (to - from) * share * share * (3 - 2 * share));
        });
        expect(Math.max(...errors)).toBeLessThan(stepRate > frameRate ? 2.5 : 1);
      }
    });

    test("leaves a lagging camera within two steps of where it is on a smooth train", () => {
      const smooth = [...changes(isBoarding, before, after, lagging, true)];
      [...changes(isBoarding, before, after, lagging)].forEach(({ trails }, phase) => {
        const errors = trails.map((trail, frame) => Math.abs(trail - smooth[phase].trails[frame]));
        expect(Math.max(...errors)).toBeLessThan((2 * Math.max(from, to)) / stepRate + 1e-6);
      });
    });
  });
});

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

test.each([30, 240])("a recording that starts amid %i steps a second replays exactly", (stepRate) => {
  const { system, hero, play } = startGame(stepRate, uneven(144, 0.3), firstPerson);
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
