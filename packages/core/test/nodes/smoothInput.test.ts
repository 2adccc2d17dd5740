import { describe, expect, test } from "@jest/globals";
import { arm, armEnd, ceiling, CUT, expectDirection, expectNear, linear, rigOf, stage, switchable } from "../stage.js";

const TIME = 0.2;
const smooth = (fields = {}) => arm({ minLength: 1, maxLength: 8, lookTime: TIME, zoomTime: TIME, ...fields });
const lengthOf = (system) => system.pose.position.length();

/** The share still to come, `time` after the end of a frame of `dt` that had some input. */
const leftAfter = (time, dt = 0.01) => (TIME / dt) * (1 - Math.exp(-dt / TIME)) * Math.exp(-time / TIME);

/** Two smoothed rigs, the second with other fields, and a transition between them. */
const pair = (transition, fields = {}) =>
  switchable({ a: { nodes: [smooth()] }, b: { nodes: [smooth(fields)] } }, { transitions: [transition] });

describe("lookTime", () => {
  test.each([30, 240])("trails a steady turn by that time, and then gives all of it, at %d fps", (rate) => {
    const { system, play } = stage(rigOf(smooth({ lookScale: 0.5 })));
    play(0.5, (_, dt) => system.look(200 * dt, 80 * dt), rate);
    const seconds = 0.5 - TIME * (1 - Math.exp(-0.5 / TIME));
    expectDirection(system, 100 * seconds, 40 * seconds);
    play(4, undefined, rate);
    expectDirection(system, 50, 20);
  });

  test("keeps nothing that a limit would stop", () => {
    const { system, play } = stage(rigOf(smooth({ maxYaw: 45 })));
    system.look(500, 500);
    play(0.1);
    system.look(-5, -10);
    play(4);
    expectDirection(system, 40, 70);
  });

  test.each<[string, object, object]>([
    ["a cut", { blend: CUT }, {}],
    ["a cut to an arm that is not smoothed", { blend: CUT }, { lookTime: 0 }],
    ["a blend", { blend: linear(0.3) }, {}],
    ["a blend that freezes", { blend: linear(0.3, { freeze: true }) }, {}],
    ["a merge", { blend: linear(0.3), merge: true }, {}],
    ["a change that keeps the view", { blend: CUT, orientation: "keep" }, { lookScale: 0.1 }],
  ])("loses none of a turn in %s", (_, transition, fields) => {
    const { system, player, play } = stage(pair(transition, fields));
    system.look(60, 20);
    play(0.05);
    player.set("rig", "b");
    play(4);
    expectDirection(system, 60, 20);
  });

  test.each([false, true])("drops the rest of a turn where a change resets the view (merge: %s)", (merge) => {
    const { system, player, play } = stage(pair({ blend: CUT, orientation: "reset", merge }));
    system.look(60, 20);
    play(0.05);
    player.set("rig", "b");
    play(0.01);
    const reset = system.pose.position.clone();
    play(1);
    expectNear(system.pose.position, reset);
  });

  test("does not count its tail against input.idleTime", () => {
    const { system, play } = stage(rigOf(smooth(), { type: "Lens", fov: "60 + input.idleTime" }));
    system.look(60, 0);
    play(0.51);
    expect(system.pose.fov).toBeCloseTo(60.5, 6);
  });
});

describe("zoomTime", () => {
  test.each([30, 240])("glides by equal factors, at %d fps", (rate) => {
    const { system, play } = stage(rigOf(smooth()));
    play(0.5, (_, dt) => system.zoom(2 ** dt), rate);
    expect(lengthOf(system)).toBeCloseTo(4 * 2 ** (0.5 - TIME * (1 - Math.exp(-0.5 / TIME))), 6);
    play(4, undefined, rate);
    expect(lengthOf(system)).toBeCloseTo(4 * Math.SQRT2, 9);
  });

  test("eases up to a limit, and keeps nothing beyond it", () => {
    const { system, play } = stage(rigOf(smooth()));
    system.zoom(100);
    play(0.11);
    expect(lengthOf(system)).toBeCloseTo(8 / 2 ** leftAfter(0.1), 6);
    system.zoom(0.75);
    play(4);
    expect(lengthOf(system)).toBeCloseTo(6, 9);
  });

  test("ends at a cut, and is remembered whole for a rig that was left in mid-glide", () => {
    const { system, player, play } = stage(pair({ blend: CUT }));
    system.zoom(0.5);
    play(0.05);
    system.cut();
    play(0.01);
    expect(lengthOf(system)).toBeCloseTo(2, 9);
    system.zoom(3);
    for (const rig of ["a", "b", "a"]) play(0.01, () => player.set("rig", rig));
    expect(lengthOf(system)).toBeCloseTo(6, 9);
  });

  test.each<[string, object, number]>([
    ["goes on through a merge", {}, 2 * 2 ** leftAfter(0.1)],
    ["does not reach an arm that cannot zoom", { minLength: undefined, maxLength: undefined }, 4],
  ])("%s", (_, fields, length) => {
    const { system, player, play } = stage(pair({ blend: linear(0.02), merge: true }, fields));
    system.zoom(0.5);
    play(0.05);
    player.set("rig", "b");
    play(0.06);
    expect(lengthOf(system)).toBeCloseTo(length, 6);
  });

  /** An arm that points straight up, at a ceiling that the test moves. */
  function underCeiling(height) {
    const room = { height };
    const upright = smooth({ pitch: 90, maxPitch: 90 });
    const options = { collision: ceiling(() => room.height) };
    return { room, ...stage(rigOf(upright, { type: "Occlusion" }), { options }) };
  }

  test("glides in from the length on screen at a wall, and stays there when the wall goes", () => {
    const { system, play, room } = underCeiling(3);
    const shown = lengthOf(system);
    system.zoom(0.5);
    play(0.11);
    expect(lengthOf(system)).toBeCloseTo((shown / 2) * 2 ** leftAfter(0.1), 4);
    room.height = 100;
    play(4);
    expect(lengthOf(system)).toBeCloseTo(shown / 2, 4);
  });

  test("glides out from the length on screen while the arm eases back", () => {
    const { system, play, room } = underCeiling(2);
    room.height = 100;
    play(0.02);
    const shown = lengthOf(system);
    system.zoom(1.5);
    play(0.11);
    expect(lengthOf(system)).toBeCloseTo((shown * 1.5) / 1.5 ** leftAfter(0.1), 4);
  });

  test.each([0.75, 1.5])("keeps a zoom by %d when a wall comes and goes during its tail", (factor) => {
    const { system, play, room } = underCeiling(100);
    system.zoom(factor);
    play(6, (time) => (room.height = time > 0.03 && time < 0.1 ? 2 : 100));
    expect(lengthOf(system)).toBeCloseTo(4 * factor, 6);
  });
});

test("setView ends the glides of what it sets, and of nothing else", () => {
  const { system, player, play } = stage(rigOf(smooth()));
  system.look(60, 20);
  system.zoom(2);
  play(0.05);
  player.setView({ yaw: -30, length: 3 });
  play(0.01);
  expect(lengthOf(system)).toBeCloseTo(3, 9);
  play(4);
  expectNear(system.pose.position, armEnd(3, -30, 20));
});

test("an update of no time takes input at once, so that a game which pauses so can still look", () => {
  const { system, step } = stage(rigOf(smooth()));
  system.look(60, 20);
  system.zoom(0.5);
  expectNear(step(0), armEnd(2, 60, 20));
});
