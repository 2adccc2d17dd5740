import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { expect, test } from "@jest/globals";
import { CameraReplay } from "../src/index.js";
import { arm, at, CUT, expectDirection, issuesOf, move, rigOf, stage, switchable } from "./stage.js";

function probe(zones?) {
  const staged = stage({ ...rigOf({ ...move(0, 100), when: "inside('hall')" }), zones });
  const isInside = (...place) => (staged.hero.position.fromArray(place), staged.step().y > 50);
  return { ...staged, isInside };
}

test("a box holds what stands on its floor, and turns by its yaw", () => {
  const { isInside } = probe({ hall: { center: [10, 1, 0], size: [1, 2, 10], yaw: 45 } });
  expect([isInside(10, 0, 0), isInside(13, 1, 3), isInside(7, 1, 3), isInside(10, -0.1, 0)]).toEqual([
    true,
    true,
    false,
    false,
  ]);
});

test("a zone that the game sets stands in place of the asset's until it is taken away", () => {
  const { system, isInside } = probe({ hall: { center: [0, 0, 0], radius: 2 } });
  expect([isInside(1.4, 0, 1.4), isInside(1.5, 0, 1.5)]).toEqual([true, false]);
  system.setZone("hall", { center: new Vector3(9, 0, 0), radius: 1 });
  expect([isInside(0, 0, 0), isInside(9, 0, 0)]).toEqual([false, true]);
  system.setZone("hall", { contains: ({ z }) => z > 5 });
  expect(isInside(0, 0, 6)).toBe(true);
  system.setZone("hall", null);
  expect(isInside(0, 0, 0)).toBe(true);
});

test("nothing is inside a zone that is not set", () => {
  expect(probe().isInside(0, 0, 0)).toBe(false);
});

test("a zone must be either a box or a sphere", () => {
  expect(issuesOf({ ...rigOf(), zones: { hall: { center: [0, 0, 0] } } })).toEqual([
    { path: "zones.hall", message: expect.stringContaining("either") },
  ]);
  expect(() => probe().system.setZone("hall", { center: [0, 0, 0], radius: -1 })).toThrow(/radius: Must be at least 0/);
});

test("keepSteering holds controlYaw across cuts until the stick is let go, and the aim is not held", () => {
  const shot = (yaw) => ({ nodes: [arm({ yaw, input: false })] });
  const { system, step } = stage(
    switchable({ a: shot(10), b: shot(170), c: shot(-90) }, { transitions: [{ blend: CUT }] }),
  );
  system.keepSteering = true;
  for (const [rig, yaw] of [
    ["b", 170],
    ["c", -90],
  ]) {
    step(0.1, { rig });
    step(0.1);
    expect(system.controlYaw).toBeCloseTo(10);
    expectDirection(system, yaw);
  }
  system.keepSteering = false;
  expect(system.controlYaw).toBeCloseTo(-90);
  step(0.1, { rig: "b" });
  expect(system.controlYaw).toBeCloseTo(170);
});

test("a zone that throws holds nothing and is reported once, and the director and a replay go on", () => {
  const entries = [
    { rig: "hall", when: "inside('hall')" },
    { rig: "aim", when: "aiming" },
  ];
  const director = { type: "PriorityQueue", entries };
  const rigs = { hall: at(1), aim: at(2) };
  const { system, errors, step } = stage({
    parameters: { aiming: false },
    director,
    rigs,
    transitions: [{ blend: CUT }],
  });
  let zone = { isInside: true };
  system.setZone("hall", { contains: () => zone.isInside });
  const recorder = system.record();
  expect(step().x).toBe(1);
  zone = null;
  expect([step().x, step(0, { aiming: true }).x]).toEqual([1, 2]);
  expect(errors.map(({ error }) => error.name)).toEqual(["TypeError"]);

  const replay = new CameraReplay(recorder.save());
  expect([0, 1, 2].map(() => (replay.step(), replay.pose.position.x))).toEqual([1, 1, 2]);
});

test("a zone that throws for one of two targets is reported once for each spell", () => {
  const asset = rigOf({ ...move(1), when: "inside('hall')" });
  const { system, hero, errors, play } = stage(asset);
  system.setZone("hall", { contains: ({ x }) => [true][x].valueOf() });
  system.push(asset, { target: Vector3.Zero(), blend: { duration: 9 } });
  const counts = [1, 0, 1].map((x) => ((hero.position.x = x), play(0.1), errors.length));
  expect(counts).toEqual([1, 1, 2]);
});
