import { expect, test } from "@jest/globals";
import { anglesOf, arm, armEnd, at, expectDirection, expectNear, linear, move, stage, switchable } from "../stage.js";

const between = (A, B, blend: object = linear(1)) =>
  stage(switchable({ A: { nodes: A }, B: { nodes: B } }, { transitions: [{ blend }] }));
const shot = (yaw, more = {}) => arm({ yaw, input: false, ...more });

test.each([
  [{ type: "Cut" }, 0, 1],
  [{ type: "Linear" }, 0.125, 0.25],
  [{ type: "Linear", duration: 0 }, 0, 1],
  [{ type: "EaseIn", duration: 2 }, 0.5, 0.25 ** 2],
  [{ type: "EaseIn", duration: 2, exponent: 3 }, 0.5, 0.25 ** 3],
  [{ type: "EaseOut", duration: 2 }, 0.5, 1 - 0.75 ** 2],
  [{ type: "EaseInOut", duration: 2 }, 0.5, 0.5 ** 2 / 2],
  [{ type: "EaseInOut", duration: 2, exponent: 3 }, 1.5, 1 - 0.5 ** 3 / 2],
  [
    {
      type: "Curve",
      duration: 2,
      curve: [
        [0, 0],
        [0.25, 0.8],
        [1, 1],
      ],
    },
    0.5,
    0.8,
  ],
])("%j has, after %d s, a weight of %d", (blend, time, weight) => {
  const { system, step } = between([move(0)], [move(1)], blend);
  expect(step(time, { rig: "B" }).x).toBeCloseTo(weight, 6);
  expect(system.weight("B")).toBeCloseTo(weight, 6);
});

test("the default blend eases in and out over half a second", () => {
  const { step } = stage(switchable({ A: at(0), B: at(1) }));
  expectNear(
    [0, 1, 2, 3].map(() => step(0.125, { rig: "B" }).x),
    [0.125, 0.5, 0.875, 1],
  );
});

test("the lens blends too", () => {
  const { system, step } = between([], [{ type: "Lens", fov: 40, near: 0.3, far: 2000 }]);
  step(0.5, { rig: "B" });
  expectNear([system.pose.fov, system.pose.near, system.pose.far], [50, 0.2, 6000]);
});

test.each([
  [true, 5],
  [false, 10],
])("with freeze %s, half way after the target moved 10 m, x is %d", (freeze, x) => {
  const { hero, step } = between([move(0)], [move(0, 2)], linear(1, { freeze }));
  step(0, { rig: "B" });
  hero.position.x = 10;
  expectNear(step(0.5), [x, 1, 0]);
});

test.each([
  ["an orbit swings round the subject", [shot(90, { length: 2 })], {}, armEnd(3, 45)],
  ["a straight path averages position", [shot(90, { length: 2 })], { path: "straight" }, [-1, 0, -2]],
  ["a rig with no arm goes straight", [move(-2)], {}, [-1, 0, -2]],
])("%s", (_, nodes, more, expected) => {
  expectNear(between([shot(0)], nodes, linear(1, more)).step(0.5, { rig: "B" }), expected);
});

test("an orbit through a half turn keeps to one side while its ends wobble", () => {
  const wobble = "2 - 4 * abs(wave)";
  const rigs = { A: { nodes: [shot(wobble)] }, B: { nodes: [shot(`180 - (${wobble})`)] } };
  const { system, step } = stage(switchable(rigs, { parameters: { wave: 0 }, transitions: [{ blend: linear(1) }] }));
  const sides = new Set();
  for (let frame = 1; frame < 100; frame++) {
    const position = step(0.01, { rig: "B", wave: Math.sin(frame) });
    if (frame > 5 && frame < 95) sides.add(Math.sign(position.x));
    expect(position.subtract(system.pose.pivot).length()).toBeCloseTo(4, 3);
    expect(anglesOf(system.pose.rotation).roll).toBeCloseTo(0, 3);
  }
  expect(sides.size).toBe(1);
});

test.each([0, 10, -10])("a blend from yaw 170 to -170 travels 20°, after %d full turns", (turns) => {
  const { system, step } = between([arm({ yaw: 170 })], [shot(-170)]);
  for (let quarter = 0; quarter < Math.abs(turns) * 4; quarter++) {
    system.look(90 * Math.sign(turns), 0);
    step(0.01);
  }
  for (const yaw of [175, 180, 185, 190]) {
    expectNear(step(0.25, { rig: "B" }), armEnd(4, yaw));
    expectDirection(system, yaw);
  }
});

test("a blend between two arms makes no jump when the player turns through the back", () => {
  const { system, step } = between([arm({ yaw: 170 })], [arm({ length: 2 })]);
  for (let frame = 1; frame <= 10; frame++) {
    step(0, { rig: "B" });
    system.look(50, 0);
    expectNear(step(0.1), armEnd(4 - frame / 5, 170 + 50 * frame));
  }
});
