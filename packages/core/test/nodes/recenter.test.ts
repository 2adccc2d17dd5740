import { expect, test } from "@jest/globals";
import { Actor, arm, DEGREE, rigOf, stage } from "../stage.js";

/** The share of a swing from rest that is left after `elapsed`, for a critically damped spring. */
const left = (elapsed, time) => (1 + (2 * elapsed) / time) * Math.exp((-2 * elapsed) / time);
const AT_ONCE = { delay: 0, time: 0.5, minSpeed: 0 };

function setUp(fields, armFields = {}, options = {}) {
  const staged = stage(rigOf(arm(armFields), { type: "Recenter", ...fields }), options);
  const { system, hero, play, player } = staged;
  const look = (yaw, pitch = 0) => (system.look(yaw, pitch), system.update(0));
  const run = (seconds, x, z, rate?) =>
    play(seconds, (_, dt) => hero.position.addInPlaceFromFloats(x * dt, 0, z * dt), rate);
  return { ...staged, look, run, view: () => player.getView() };
}

test.each([10, 30, 144, 240])("with no fields it waits, then swings behind a runner, alike at %d Hz", (rate) => {
  const { look, run, view } = setUp({});
  look(120, 20);
  run(1.5, 0, 4, rate);
  expect(view().yaw).toBeCloseTo(120, 6);
  run(1, 0, 4, rate);
  expect(view()).toMatchObject({ yaw: expect.closeTo(120 * left(1, 1), 6), pitch: expect.closeTo(20, 6) });
});

test.each([3, 30, 240])("a delay that ends within a frame counts exactly, for pitch too, at %d Hz", (rate) => {
  const { look, play, view } = setUp({ ...AT_ONCE, delay: 0.41, pitch: 10 });
  look(-80, 50);
  play(1, undefined, rate);
  expect(view().yaw).toBeCloseTo(-80 * left(0.59, 0.5), 6);
  expect(view().pitch).toBeCloseTo(10 + 40 * left(0.59, 0.5), 6);
});

test.each([0, 10, -10])("goes the short way from 170 to -170, after %d full turns", (turns) => {
  const { look, play, hero, view } = setUp(AT_ONCE);
  hero.face(-170);
  look(170 + 360 * turns);
  play(4, () => expect(Math.abs(view().yaw)).toBeGreaterThan(170 - 1e-6));
  expect(view().yaw).toBeCloseTo(-170, 3);
});

test.each([20, 240])("trails a steadily turning target by its time at %d Hz", (rate) => {
  const { play, hero, view } = setUp(AT_ONCE);
  play(10, (time) => hero.face(40 * time), rate);
  expect(view().yaw).toBeCloseTo(40 - 40 * 0.5, 5);
});

test("gives way to the slightest look, even with no delay, and then starts from rest", () => {
  const { system, look, play, view } = setUp(AT_ONCE);
  look(90);
  play(0.3);
  const { yaw } = view();
  play(1, () => system.look(0.01, 0));
  expect(view().yaw).toBeCloseTo(yaw + 1, 6);
  play(0.01);
  expect(view().yaw).toBeCloseTo((yaw + 1) * left(0.01, 0.5), 6);
});

test("waits while the target stands, and eases to a halt when it stops", () => {
  const { look, run, view } = setUp({ delay: 0 });
  look(90);
  run(3, 0, 0);
  expect(view().yaw).toBeCloseTo(90, 6);
  run(0.5, 0, 4, 50);
  run(3, 0, 0, 50);
  const speed = 90 * 4 * 0.5 * Math.exp(-1);
  expect(view().yaw).toBeCloseTo(90 * left(0.5, 1) - speed / 8, 5);
});

test("does not spin round for a run toward the camera, but does for a target that stands facing it", () => {
  const { hero, run, view } = setUp(AT_ONCE);
  hero.face(175);
  run(3, 0, -4);
  expect(view().yaw).toBeCloseTo(0, 6);
  run(5, 0, 0);
  expect(view().yaw).toBeCloseTo(175, 3);
});

test.each([false, true])("follows travel rather than heading (right-handed: %s)", (rightHanded) => {
  const { run, view } = setUp({ delay: 0, toward: "travel", yaw: 10 }, {}, { options: { rightHanded } });
  run(1, rightHanded ? -4 : 4, 0);
  expect(view().yaw).toBeCloseTo(100 * (1 - left(1, 1)), 6);
});

test("follows travel round a bend alike at 30 and 240 Hz", () => {
  const [slow, fast] = [30, 240].map((rate) => {
    const { play, hero, view } = setUp({ delay: 0, toward: "travel" });
    play(
      2,
      (time) => hero.position.set(5 - 5 * Math.cos(40 * time * DEGREE), 0, 5 * Math.sin(40 * time * DEGREE)),
      rate,
    );
    return view().yaw;
  });
  expect(fast).toBeCloseTo(40 + 40 * 3 * Math.exp(-4), 2);
  expect(slow).toBeCloseTo(fast, 1);
});

test("eases up to the arm's limits, and goes the long way if they bar the short one", () => {
  const limited = setUp({ ...AT_ONCE, pitch: 60 }, { minYaw: -30, maxYaw: 30, maxPitch: 20 });
  limited.hero.face(90);
  limited.system.update(0);
  limited.play(0.5);
  expect(limited.view().yaw).toBeCloseTo(30 * (1 - left(0.5, 0.5)), 6);
  expect(limited.view().pitch).toBeCloseTo(20 * (1 - left(0.5, 0.5)), 6);

  const barred = setUp(AT_ONCE, { minYaw: -170, maxYaw: 170 });
  barred.hero.face(-160);
  barred.look(160);
  barred.play(0.5);
  expect(barred.view().yaw).toBeCloseTo(-160 + 320 * left(0.5, 0.5), 6);
});

test.each(["heading", "target"])("an arm in %s space comes back at the same pace while its target turns", (space) => {
  const { look, play, hero, view } = setUp(AT_ONCE, { space }, { hero: new Actor().face(20) });
  look(60);
  play(0.5, (time) => hero.face(20 + 100 * time));
  expect(view().yaw).toBeCloseTo(70 + 60 * left(0.5, 0.5), 5);
});

test("a pause changes nothing, and a cut keeps the angle but drops the swing's speed", () => {
  const { system, look, play, view } = setUp(AT_ONCE);
  look(90);
  play(0.2);
  system.update(0);
  play(0.2);
  system.cut();
  play(0.3);
  expect(view().yaw).toBeCloseTo(90 * left(0.4, 0.5) * left(0.3, 0.5), 6);
});

test("with a time of 0 it snaps, and in a rig with no arm it does nothing", () => {
  const { look, play, view } = setUp({ ...AT_ONCE, time: 0 });
  look(90);
  play(0.01);
  expect(view().yaw).toBeCloseTo(0, 6);

  const armless = stage(rigOf({ type: "Recenter", ...AT_ONCE }));
  armless.play(0.1);
  expect(armless.errors).toEqual([]);
});
