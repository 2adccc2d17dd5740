import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { describe, expect, test } from "@jest/globals";
import { CameraReplay } from "../../src/index.js";
import { poseOf } from "../game.js";
import { Actor, arm, at, createEvaluator, CUT, DEGREE, expectNear, issuesOf, rigOf, stage } from "../stage.js";
import { Deck, gapsOf } from "../worlds/deck.js";

const overhead = (pan = {}, boom = {}, lens = {}) =>
  rigOf(
    arm({ length: 20, pitch: 45, minLength: 5, maxLength: 50, ...boom }),
    { type: "Lens", fov: 90, ...lens },
    { type: "Pan", time: 0, ...pan },
  );

describe("the move axes", () => {
  test.each([false, true])(
    "go level, by the view's yaw, and no faster on a diagonal (right-handed: %s)",
    (rightHanded) => {
      const { system, play } = stage(overhead({}, { yaw: 90 }), { options: { rightHanded } });
      play(1, () => system.move(1, 1));
      expectNear(system.pose.pivot, [(rightHanded ? -10 : 10) * Math.SQRT1_2, 0, -10 * Math.SQRT1_2]);
    },
  );

  test.each([30, 240])("gather and lose speed over `time` at %s fps", (rate) => {
    const { system, play } = stage(overhead({ time: 0.2 }));
    play(1, () => system.move(0, 1), rate);
    expect(system.pose.pivot.z).toBeCloseTo(10 * (1 - 0.2 * (1 - Math.exp(-5))), 6);
    play(4, undefined, rate);
    expect(system.pose.pivot.z).toBeCloseTo(10, 6);
  });

  test("leave a bound at once, however long they pushed at it, and slide along it", () => {
    const { system, play } = stage(overhead({ time: 0.2, min: [-50, 0, -5], max: [50, 0, 5] }));
    play(3, () => system.move(0.6, 0.8));
    expectNear(system.pose.pivot, [6 * (3 - 0.2), 0, 5]);
    play(0.1, () => system.move(0, -1));
    expect(system.pose.pivot.z).toBeCloseTo(5 - 10 * (0.1 - 0.2 * (1 - Math.exp(-0.5))), 6);
  });

  test("refuse what is no number, and change nothing", () => {
    const { system, step } = stage(overhead());
    const before = step();
    for (const call of ["move", "drag", "setCursor"]) expect(() => system[call](1, NaN)).toThrow(/finite/);
    expect(() => system.look(1, 1, "pad" as never)).toThrow(/device/);
    expectNear(step(1), before);
    expect(issuesOf(overhead({ min: [0, 0, 1], max: [1, 1, 0] }))[0].message).toMatch(/below "min"/);
  });
});

describe("the pointer, over flat ground with no bodies", () => {
  // Straight down from 20 m with a fov of 90°, half the picture's height is 20 m of ground.
  const down = (pan = {}, lens = {}) =>
    stage(overhead(pan, { pitch: 90, maxPitch: 90 }, lens), { options: { aspectRatio: 2 } });

  test.each([{}, { orthoHeight: 40 }])("drags the ground, with a lens of %j", (lens) => {
    const { system, step } = down({}, lens);
    system.setCursor(0.5, 0.1);
    system.drag(0.25, -0.5);
    expectNear(step(0.01), [-10, 20, 10]);
  });

  test("zooms toward the cursor, or the middle with none", () => {
    const { system, step } = down();
    system.zoom(0.5);
    expectNear(step(0.01), [0, 10, 0]);
    system.setCursor(0.5, 1);
    system.zoom(0.5);
    expectNear(step(0.01), [5, 5, 5]);
  });

  test("has no dead drag after pulling at a bound", () => {
    const { system, step } = down({ min: [-4, 0, -4], max: [4, 0, 4] });
    system.setCursor(0.9, 0);
    system.drag(0.9, 0);
    expectNear(step(0.01), [-4, 20, 0]);
    system.setCursor(0.85, 0);
    system.drag(-0.05, 0);
    expectNear(step(0.01), [-2, 20, 0]);
  });

  test("is not thrown far by a drag across the horizon", () => {
    const { system, step } = stage(overhead({}, { pitch: 30 }));
    system.setCursor(0, 1);
    system.drag(0, 1);
    // The camera is 10 m up, and no ray counts as flatter than one in ten.
    expect(step(0.01).length()).toBeLessThan(120);
  });

  test("turns about the pivot again after a drag", () => {
    const { system, step } = stage(overhead());
    system.setCursor(0.5, -0.5);
    system.drag(0.2, 0);
    step(0.01);
    const pivot = system.pose.pivot.clone();
    system.look(40, 0);
    step(0.01);
    expectNear(system.pose.pivot, pivot);
  });
});

describe("its place", () => {
  const panned = () => {
    const staged = stage({ ...overhead({ follow: "home" }), parameters: { home: { type: "trigger" } } });
    staged.play(1, () => staged.system.move(0, 1));
    return staged;
  };

  test("is the target's until the player moves, and again after `follow`", () => {
    const { system, hero, player, play } = panned();
    hero.position.x = 7;
    play(1);
    expectNear(system.pose.pivot, [0, 0, 10]);
    player.fire("home");
    play(0.25);
    expectNear(system.pose.pivot, [7 - 7 / Math.E, 0, 10 / Math.E]);
    play(4, () => (hero.position.x += 0.01));
    expectNear(system.pose.pivot, [11, 0, 0]);
  });

  test.each([
    ["a cut", ({ system }) => system.cut()],
    ["a reload", ({ player }) => player.reload(overhead({ speed: 3 }))],
    ["another target", ({ player }) => player.setTarget("target", new Actor(30, 0, 0))],
    [
      "a cutscene",
      ({ system, play }) => {
        const scene = system.push({ rigs: { shot: at(50) } }, { target: new Actor(), blend: CUT });
        play(1, () => system.move(1, 0));
        scene.remove();
      },
    ],
  ])("survives %s", (_, happen) => {
    const staged = panned();
    happen(staged);
    staged.play(1);
    expectNear(staged.system.pose.pivot, [0, 0, 10]);
  });

  test("goes along with a warp, also across a cut", () => {
    const { system, hero, play } = panned();
    system.warp(hero.position.set(100, 0, 0).clone());
    system.cut();
    play(0.1);
    expectNear(system.pose.pivot, [100, 0, 10]);
  });
});

test("in flight it keeps the roll, the lens and the variables of the picture that it starts from", () => {
  const lens = { type: "Lens", fov: 33, aspectRatio: 2.4 };
  const { system, play, hero } = stage(
    rigOf(arm({ yaw: 20, pitch: 30 }), { type: "Rotate", roll: 25 }, lens, { type: "Set", name: "fog", value: 3 }),
  );
  const before = poseOf(system);
  system.push(rigOf(arm(), { type: "Pan", fly: true }), { target: hero, blend: CUT, orientation: "keep" });
  play(0.5);
  expectNear(poseOf(system), before, 6);
  expect(system.variable("fog")).toBe(3);
});

describe.each([false, true])("with every input (fly: %s)", (fly) => {
  const asset = overhead({ time: 0.1, leash: 30, fly });
  const steer = (system, frame) => {
    if (frame < 20) system.move(1, 0.5, 0.3);
    if (frame % 30 === 29) system.look(15, 2, "stick");
    if (frame > 25) system.setCursor(Math.sin(frame / 9) / 2, -0.2);
    if (frame > 25 && frame < 40) system.drag((Math.sin(frame / 9) - Math.sin((frame - 1) / 9)) / 2, 0);
    if (frame % 10 === 5) system.zoom(0.9);
    if (frame === 70) system.cut();
    system.update(1 / 50);
  };

  test("it looks the same from a carrier that moves and tumbles", () => {
    const [still, carried] = [false, true].map((moves) => {
      const [system, deck] = [createEvaluator({ collision: null }), new Deck(moves)];
      system.push(asset, { target: deck.carry(new Actor(1, 0, 2)) }).setCarrier(deck);
      return Array.from(
        { length: 100 },
        (_, frame) => (deck.moveTo(frame / 50), steer(system, frame), deck.see(system.pose)),
      );
    });
    const { metres, degrees } = gapsOf(still, carried);
    expect(metres).toBeLessThan(0.001);
    expect(degrees).toBeLessThan(0.01);
    expect(Vector3.Distance(still[0].position, still[99].position)).toBeGreaterThan(3);
  });

  test("a recording that starts in a drag replays", () => {
    const { system } = stage(asset, { hero: new Actor().face(DEGREE) });
    for (let frame = 0; frame < 33; frame++) steer(system, frame);
    const recorder = system.record();
    const poses = Array.from({ length: 60 }, (_, frame) => (steer(system, (frame + 33) % 75), poseOf(system)));
    const replay = new CameraReplay(recorder.save());
    expect(poses.map((_, frame) => (replay.seek(frame), poseOf(replay)))).toEqual(poses);
  });
});
