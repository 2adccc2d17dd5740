import { expect, test } from "@jest/globals";
import { Actor, anglesOf, arm, expectDirection, expectNear, issuesOf, rigOf, stage } from "../stage.js";

const angles = ({ pose }) => Object.values(anglesOf(pose.rotation));

test.each([
  ["target", [30, 20, 10]],
  ["heading", [30, 0, 0]],
  ["world", [0, 0, 0]],
  ["keep", [-50, 0, 0]],
])("Attach goes to a named target, with rotation %s", (rotation, expected) => {
  const targets = { seat: new Actor(1, 2, 3).face(30, 20, 10) };
  const { system } = stage(rigOf(arm(), { type: "Attach", target: "seat", rotation }), {
    hero: new Actor().face(-50),
    targets,
  });
  for (const point of [system.pose.position, system.pose.pivot, system.pose.focus]) expectNear(point, [1, 2, 3]);
  expectNear(angles(system), expected);
});

test("Attach goes to a fixed point, whichever way the target faces", () => {
  const { system } = stage(rigOf({ type: "Attach", position: [4, 5, 6] }), { hero: new Actor(9).face(70) });
  expectNear(system.pose.position, [4, 5, 6]);
  expectDirection(system, 0);
});

test("Attach does nothing for a target that was never set, and stays where one was last", () => {
  const { player, step, errors } = stage(rigOf({ type: "Attach", target: "seat" }), { hero: new Actor(9) });
  expectNear(step(), [9, 0, 0]);
  player.setTarget("seat", new Actor(1, 2, 3));
  step();
  player.setTarget("seat", null);
  expectNear(step(), [1, 2, 3]);
  expect(errors).toEqual([]);
});

test("Attach refuses a target together with a position", () => {
  expect(issuesOf(rigOf({ type: "Attach", target: "seat", position: [0, 0, 0] }))[0].message).toContain("not both");
});

test("Rotate adds to the angles, keeps a pitched view level, and leans right for a positive roll", () => {
  const { system } = stage(rigOf(arm({ pitch: 30 }), { type: "Rotate", yaw: 40, pitch: -10, roll: 5 }));
  expectNear(system.pose.position, [0, 2, -4 * Math.cos(Math.PI / 6)]);
  // Babylon's own roll is positive to the left.
  expectNear(angles(system), [40, 20, -5]);
});
