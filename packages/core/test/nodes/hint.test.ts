import { readFileSync } from "node:fs";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { describe, expect, test } from "@jest/globals";
import { CameraReplay, lintCameraAsset } from "../../src/index.js";
import {
  Actor,
  anglesOf,
  arm,
  ceiling,
  DEGREE,
  expectDirection,
  expectNear,
  issuesOf,
  move,
  rigOf,
  stage,
} from "../stage.js";

const hint = (fields) => ({ type: "Hint", weight: "depth('lane', 2)", ...fields });
const RECENTER = { type: "Recenter", delay: 0, time: 0.5, pitch: 15, maxAngle: 180 };
const ZOOMING = { minLength: 1, maxLength: 8 };
const zones = { lane: { center: [0, 5, 0], size: [40, 10, 40] } };

/** The hero starts outside the zone, and the player has been idle for long. */
function outside(nodes, options = {}) {
  const staged = stage({ ...rigOf(...nodes), zones }, { hero: new Actor(30, 0, 0), ...options });
  staged.play(2, undefined, 10);
  const { system, hero, play } = staged;
  return {
    ...staged,
    standAt: (x, seconds = 12) => ((hero.position.x = x), play(seconds, undefined, 30)),
    walk: (seconds) => play(seconds, (_, dt) => (hero.position.z += dt), 30),
    yaw: () => anglesOf(system.pose.rotation).yaw,
    length: () => Vector3.Distance(system.pose.position, system.pose.pivot),
  };
}

describe.each([false, true])(
  "a hint that asks for yaw 90 gives 90 from every approach (right-handed: %p)",
  (rightHanded) => {
    const side = rightHanded ? -1 : 1;
    const cases = ["world", "heading", "target", "attached", "camera"].flatMap((space) =>
      [false, true].map((rides) => [space, rides]),
    );

    test.each(cases)("in %s space, against Recenter (on a turning carrier: %p)", (space, rides) => {
      for (let approach = 0; approach < 4; approach++) {
        const bearing = 90 * approach + (rides ? 45 : 0);
        const forward = new Vector3(Math.sin(bearing * DEGREE), 0, Math.cos(bearing * DEGREE));
        const hero = new Actor(-30 * forward.x, 0, -30 * forward.z).face(bearing, 10, 5);
        const nodes = [
          arm({ space }),
          RECENTER,
          hint({ yaw: 90, time: 0.3 }),
          { type: "Avoid" },
          { type: "Occlusion" },
        ];
        const { system, player, play, errors } = stage(
          { ...rigOf(...nodes), zones },
          { hero, options: { rightHanded } },
        );
        const deck = new Actor();
        if (rides) player.setCarrier(deck);
        const run = (time, dt) => {
          hero.face(bearing + 20 * time, 10, 5).position.addInPlace(forward.scale(5 * dt));
          deck.face(30 * time);
        };
        const rate = [20, 30, 45, 144][approach % 4];
        play(7, run, rate);
        const view = Vector3.Forward().applyRotationQuaternion(system.pose.rotation);
        // `camera` space is known a frame late, and turns by up to 20°/s here.
        const slack = space === "camera" ? 21 / rate : 0.005;
        expect(Math.abs(Math.atan2(side * view.x, view.z) / DEGREE - 90)).toBeLessThan(slack);
        expect(errors).toEqual([]);
      }
    });
  },
);

test("the swing is the same at 30 and 240 fps, and starts gently", () => {
  const [slow, fast] = [30, 240].map((rate) => {
    const { hero, play, yaw } = outside([arm(), RECENTER, hint({ yaw: 120 })]);
    hero.position.x = 20;
    return Array.from({ length: 20 }, () => (play(0.1, (_, dt) => (hero.position.x -= 4 * dt), rate), yaw()));
  });
  slow.forEach((yaw, at) => expect(Math.abs(yaw - fast[at])).toBeLessThan(0.5));
  expect(fast[0]).toBeLessThan(0.5);
  expect(fast[19]).toBeGreaterThan(90);
});

test("it changes only what it names, and the angles stay after the zone", () => {
  const { system, standAt, length } = outside([arm({ yaw: 25 }), hint({ pitch: 40 })]);
  expectDirection(system, 25, 0);
  for (const x of [0, 30]) {
    standAt(x);
    expectDirection(system, 25, 40);
    expect(length()).toBeCloseTo(4);
  }
});

test("it keeps to the arm's limits, and goes the long way round between them", () => {
  const limited = outside([arm({ minYaw: -30, maxYaw: 30 }), hint({ yaw: 90 })]);
  limited.standAt(0);
  expect(limited.yaw()).toBeCloseTo(30);
  const wide = outside([arm({ yaw: -140, minYaw: -150, maxYaw: 150 }), hint({ yaw: 140 })]);
  wide.standAt(0);
  expect(wide.yaw()).toBeCloseTo(140);
});

test("of two hints the later wins, and the earlier takes over as it fades", () => {
  const nodes = [arm(), hint({ yaw: 90 }), hint({ yaw: -20, weight: "distance('post') < 5 ? 1 : 0" })];
  const { standAt, yaw } = outside(nodes, { targets: { post: new Actor() } });
  standAt(0);
  expect(yaw()).toBeCloseTo(-20);
  standAt(10, 1 / 30);
  expect(yaw()).toBeCloseTo(-20, 0);
  standAt(10);
  expect(yaw()).toBeCloseTo(90);
});

describe("a point of interest", () => {
  const raised = [move(0, 2), arm()];
  // From the focus at [0, 2, 0], [10, 12, 0] is due right and 45° up.

  test("is put in the middle of the view", () => {
    const { system, standAt } = outside([...raised, hint({ position: [10, 12, 0] })]);
    standAt(0);
    expectDirection(system, 90, -45);
  });

  test("stays in the scene when the context has a carrier", () => {
    const { system, player, standAt } = outside([...raised, hint({ position: [10, 12, 0] })]);
    player.setCarrier(new Actor(3, -1, 7).face(70));
    standAt(0);
    expectDirection(system, 90, -45);
  });

  test("can be a named target, which draws nothing until it is set", () => {
    const { system, player, standAt } = outside([...raised, hint({ target: "bell", height: 3, yaw: -10, pitch: 5 })]);
    standAt(0);
    expectDirection(system, 0, 0);
    player.setTarget("bell", new Actor(10, 9, 0));
    standAt(0);
    expectDirection(system, 80, -40);
  });

  test("is a target or a position, and not both", () => {
    expect(issuesOf(rigOf(arm(), hint({ target: "bell", position: [0, 0, 0] })))[0].message).toContain("not both");
  });
});

describe("the player", () => {
  test.each([0, 0.1])("turns the view by just what they ask, even in mid-swing (lookTime %p)", (lookTime) => {
    const { system, standAt, play, yaw } = outside([arm({ lookTime }), hint({ yaw: 90 })]);
    standAt(0, 0.7);
    const before = yaw();
    expect(before).toBeGreaterThan(10);
    play(3, (time) => Math.round(time * 100) % 20 === 1 && system.look(-4, 0));
    standAt(0, 1.4);
    expect(yaw()).toBeCloseTo(before - 60);
  });

  test("keeps that view while they stand, and is drawn again once they walk on", () => {
    const { system, standAt, walk, yaw } = outside([arm(), hint({ yaw: 90 })]);
    standAt(0);
    system.look(50, 0);
    walk(1.4);
    standAt(0, 30);
    expect(yaw()).toBeCloseTo(140);
    walk(0.1);
    expect(yaw()).toBeGreaterThan(138);
    standAt(0);
    expect(yaw()).toBeCloseTo(90);
  });

  test("who looked just before the zone is left alone only for the delay", () => {
    const { system, standAt, yaw } = outside([arm(), hint({ yaw: 90 })]);
    system.look(10, 0);
    standAt(30, 0.1);
    standAt(0, 1.3);
    expect(yaw()).toBeCloseTo(10);
    standAt(0);
    expect(yaw()).toBeCloseTo(90);
  });

  test("does not hold up the hint of an arm that takes no input", () => {
    const { system, hero, play, yaw } = outside([arm({ input: false }), hint({ yaw: 90 })]);
    hero.position.x = 0;
    play(12, () => system.look(1, 0), 30);
    expect(yaw()).toBeCloseTo(90);
  });
});

describe("a length", () => {
  test("is lent, as far as the weight says, and the player's zoom comes back", () => {
    const { system, player, standAt, length } = outside([arm(ZOOMING), hint({ length: 12 })]);
    system.zoom(0.5);
    const lengths = [30, 19, 0].map((x) => (standAt(x), length()));
    expect(player.getView().length).toBeCloseTo(2);
    standAt(30);
    expectNear([...lengths, length()], [2, 7, 12, 2]);
  });

  test("does not pump while the player looks, and is scaled by their zoom", () => {
    const { system, standAt, length } = outside([arm(ZOOMING), hint({ length: 12 })]);
    standAt(0);
    system.look(20, 0);
    standAt(0, 1);
    expect(length()).toBeCloseTo(12);
    system.zoom(0.5);
    standAt(0);
    expect(length()).toBeCloseTo(6);
    standAt(30);
    expect(length()).toBeCloseTo(2);
  });

  test("is held in by walls, and a zoom goes on from what is on screen", () => {
    const nodes = [arm({ ...ZOOMING, pitch: 30 }), { type: "Occlusion" }, hint({ length: 12 })];
    const { system, standAt, length } = outside(nodes, { options: { collision: ceiling(() => 4) } });
    standAt(0);
    const held = length();
    expect(held).toBeGreaterThan(7);
    expect(held).toBeLessThan(8);
    system.zoom(0.9);
    standAt(0);
    expect(length()).toBeCloseTo(0.9 * held);
  });

  test("leaves an arm of no length alone", () => {
    const { standAt, length, errors } = outside([arm({ length: 0, minLength: 1 }), hint({ length: 3 })]);
    standAt(0);
    expect([length(), errors]).toEqual([1, []]);
  });
});

test("a cut into the zone lands on the hint", () => {
  const { system, standAt, length } = outside([arm(), hint({ yaw: 90, pitch: 20, length: 6 })]);
  system.cut();
  standAt(0, 1 / 30);
  expectDirection(system, 90, 20);
  expect(length()).toBeCloseTo(6);
});

test("a recording that starts in mid-swing replays it", () => {
  const { system, standAt } = outside([arm(ZOOMING), RECENTER, hint({ yaw: 90, length: 7 })]);
  system.setZone("lane", { center: [0, 0, 0], radius: 9 });
  standAt(0, 0.3);
  const recorder = system.record();
  standAt(8, 1);
  const replay = new CameraReplay(recorder.save());
  for (let frame = 0; frame < 30; frame++) replay.step();
  expect(replay.pose.position.asArray()).toEqual(system.pose.position.asArray());
});

test("the linter wants an arm, and no later Recenter", () => {
  const lint = (...nodes) => lintCameraAsset(rigOf(...nodes)).map(({ message }) => message);
  expect(lint(arm(), RECENTER, hint({ yaw: 0 }))).toEqual([]);
  expect(lint(arm(), hint({ yaw: 0 }), RECENTER)).toEqual([expect.stringContaining("Put the Hint after it")]);
  expect(lint(hint({ yaw: 0 }))).toEqual([expect.stringContaining("this rig has none")]);
  const assist = { type: "AimAssist", targets: [{ target: "enemy" }] };
  expect([lint(assist), lint(arm(), assist)]).toEqual([["AimAssist turns an arm, and this rig has none."], []]);
});

describe("the third-person preset", () => {
  const preset = readFileSync(new URL("../../../../presets/third-person.json", import.meta.url), "utf8");

  test("looks toward a target named hint, from within a zone of that name", () => {
    const { system, player, play } = stage(preset);
    player.setTarget("hint", new Vector3(10, 0, 0));
    play(3);
    expect(player.getView().yaw).toBeCloseTo(0);
    system.setZone("hint", { center: [0, 0, 0], radius: 5 });
    play(12);
    expect(player.getView().yaw).toBeCloseTo(90 - 12);
  });

  test("lends its view to a level's own asset, and gets its zoom back", () => {
    const manual = readFileSync(new URL("../../../../docs/hints.md", import.meta.url), "utf8");
    const level = [...manual.matchAll(/```json\n(.*?)```/gs)].at(-1)[1];
    const { system, player, hero, play } = stage(preset, { hero: new Actor(-20, 0, 0) });
    system.push(level, { parent: player, priority: 1 });
    system.zoom(0.5);
    play(2);
    hero.position.x = 0;
    play(12);
    expect(system.controlYaw).toBeCloseTo(90);
    hero.position.x = 20;
    system.warp(new Vector3(20, 0, 0));
    play(3);
    expect(player.getView()).toMatchObject({ yaw: expect.closeTo(90), length: expect.closeTo(2) });
  });
});
