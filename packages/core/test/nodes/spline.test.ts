import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { expect, test } from "@jest/globals";
import { Actor, expectDirection, expectNear, issuesOf, rigOf, stage } from "../stage.js";

const plan = (...numbers) => numbers.flatMap((x, index) => (index % 2 ? [] : [[x, 2, numbers[index + 1]]]));
const LINE = plan(0, 0, 1, 0, 10, 0);
const HAIRPIN = plan(0, 0, 10, 0, 20, 0, 30, 0, 32, 2, 30, 4, 20, 4, 10, 4, 0, 4);
const onCircle = (radius, turns) => [radius * Math.sin(2 * Math.PI * turns), 2, radius * Math.cos(2 * Math.PI * turns)];
const RING = Array.from({ length: 24 }, (_, index) => onCircle(10, index / 24));

const ride = (fields, hero = new Actor()) =>
  stage({ parameters: { share: 0 }, ...rigOf({ type: "Spline", ...fields }) }, { hero });

test("a value is a share of the length, however the points are spaced, and stops at the ends", () => {
  const { step, system } = ride({ points: LINE, value: "share" });
  for (const share of [0, 0.05, 0.5, 0.8, 1]) expectNear(step(0, { share }), [10 * share, 2, 0], 2);
  expectNear(step(0, { share: 7 }), [10, 2, 0]);
  expectNear(step(0, { share: -1 }), [0, 2, 0]);
  expectDirection(system, 90);
});

test.each([false, true])("it goes through every point at an even speed, with no corner (closed: %s)", (closed) => {
  const points = plan(0, 0, 2, 1, 12, 0, 14, 9, 3, 12);
  const { step } = ride({ points, closed, value: "share" });
  const path = Array.from({ length: 2001 }, (_, index) => step(0, { share: index / 2000 }));
  const steps = path.slice(1).map((place, index) => place.subtract(path[index]));
  const lengths = steps.map((each) => each.length());
  expect(Math.max(...lengths) / Math.min(...lengths)).toBeLessThan(1.02);
  // A curve turns a quarter as much in a quarter of the way, and a corner just as much.
  const sharpest = (stride) =>
    Math.max(...steps.slice(stride).map((each, index) => each.subtract(steps[index]).length() / lengths[index]));
  expect(sharpest(1) / sharpest(4)).toBeLessThan(0.3);
  for (const point of points) {
    expect(Math.min(...path.map((place) => Vector3.Distance(place, new Vector3(...point))))).toBeLessThan(0.015);
  }
});

test("it stands by the target, ahead by its offset and behind by its time", () => {
  const { hero, play, system } = ride({ points: plan(0, 0, 100, 0), offset: 3, time: 0.5 }, new Actor(5, 0, 7));
  expectNear(system.pose.position, [8, 2, 0]);
  play(8, (time) => (hero.position.x = 5 + 4 * time));
  expectNear(system.pose.position, [37 + 3 - 4 * 0.5, 2, 0]);
});

test("it keeps to its branch when another is a little nearer, until a cut", () => {
  const { hero, play, system, step } = ride({ points: HAIRPIN }, new Actor(12, 0, 1));
  play(1, (time) => (hero.position.z = 1 + 3 * time));
  expectNear(system.pose.position, [12, 2, 0]);
  system.cut();
  expectNear(step(), [12, 2, 4]);
});

test("it follows a target round and round a closed rail, across the join", () => {
  const { hero, step } = ride({ points: RING, closed: true, time: 0.1 }, new Actor(...onCircle(6, 0)));
  for (let frame = 1; frame <= 1000; frame++) {
    hero.position.fromArray(onCircle(6, -frame / 400));
    const place = step(0.01);
    if (frame > 100) expectNear(place, onCircle(10, -(frame - 10) / 400), 1);
  }
});

test("when the nearest place changes sides, it goes there along the rail", () => {
  const { hero, step } = ride({ points: RING, closed: true }, new Actor(0.1, 0, 5));
  hero.position.set(3, 0, -4);
  for (let frame = 0; frame < 300; frame++) {
    const { x, z } = step(0.01);
    expect(Math.hypot(x, z)).toBeCloseTo(10, 1);
  }
  expectNear(step(), [6, 2, -8], 1);
});

test("it waits at the start for a target that is not set, and stays when the target is gone", () => {
  const { player, step, errors } = ride({ points: LINE, target: "enemy", time: 0 });
  expectNear(step(), [0, 2, 0]);
  const enemy = new Actor(6, 0, 3);
  player.setTarget("enemy", enemy);
  expectNear(step(0.1), [6, 2, 0], 2);
  enemy.alive = false;
  expectNear(step(0.1), [6, 2, 0], 2);
  expect(errors).toEqual([]);
});

test("repeated points, a closed rail of two and an upright rail give sane poses", () => {
  expectNear(ride({ points: plan(0, 0, 0, 0, 4, 0, 4, 0), value: 0.5 }).step(), [2, 2, 0]);
  expectNear(ride({ points: plan(0, 0, 4, 0, 0, 0), closed: true, value: 0.5 }).step(), [4, 2, 0]);
  expectDirection(ride({ points: [0, 5].map((y) => [0, y, 0]) }).system, 0, -90);
});

const degreesBetween = (a, b) => (2 * Math.acos(Math.min(Math.abs(Quaternion.Dot(a, b)), 1)) * 180) / Math.PI;

/** A loop of radius 5 that starts at the origin along +Z, and drifts sideways. */
const loop = (drift, count = 13) =>
  Array.from({ length: count }, (_, index) => {
    const angle = (index * Math.PI) / 6;
    return [(drift * index) / 12, 5 - 5 * Math.cos(angle), 5 * Math.sin(angle)];
  });

/** Rides the whole rail. Gives the sharpest turn in a thousandth of it, and the height and up of each view. */
function rideAll(fields, rightHanded = false) {
  const asset = { parameters: { share: 0 }, ...rigOf({ type: "Spline", value: "share", ...fields }) };
  const { step, system } = stage(asset, { options: { rightHanded } });
  const views = Array.from({ length: 1001 }, (_, index) => {
    const { y } = step(0.01, { share: index / 1000 });
    const rotation = system.pose.rotation.clone();
    return { y, rotation, up: Vector3.Up().applyRotationQuaternion(rotation) };
  });
  const turns = views.slice(1).map(({ rotation }, index) => degreesBetween(rotation, views[index].rotation));
  return { views, sharpest: Math.max(...turns) };
}

test.each([
  ["a flat loop", { points: [[0, 0, -6], ...loop(0), [0, 0, 6]] }, false],
  ["a loop that drifts", { points: [[0, 0, -6], ...loop(3), [3, 0, 6]] }, false],
  ["a loop that drifts, right-handed", { points: [[0, 0, -6], ...loop(3), [3, 0, 6]] }, true],
  ["a closed loop", { points: loop(0), closed: true }, false],
  ["a closed loop that starts on its side", { points: loop(0, 15).slice(3), closed: true }, false],
])("it rides %s smoothly, upside down at the top and upright at the foot", (_, fields, rightHanded) => {
  const { views, sharpest } = rideAll(fields, rightHanded);
  // A thousandth of the rail is about half a degree of the circle.
  expect(sharpest).toBeLessThan(1);
  expect(Math.max(...views.filter(({ y }) => y > 9.9).map(({ up }) => up.y))).toBeCloseTo(-0.98, 1);
  expect(Math.min(...views.filter(({ y }) => y < 0.1).map(({ up }) => up.y))).toBeCloseTo(0.98, 1);
});

test("after half a loop it rolls upright", () => {
  const { views, sharpest } = rideAll({ points: [...loop(0, 7), [0, 10, -3], [0, 10, -6]] });
  expect(sharpest).toBeLessThan(1.5);
  expectNear(views[1000].up, [0, 1, 0]);
});

test.each([0, -2])("it rejoins a target that walks past a side room, with no jump (offset: %d)", (offset) => {
  const points = plan(0, 0, 10, 0, 18, 0, 20, 2, 20, 18, 22, 20, 24, 18, 24, 2, 26, 0, 40, 0, 70, 0);
  const { hero, system, step } = ride({ points, offset }, new Actor(0, 0, -1));
  for (let frame = 1; frame <= 900; frame++) {
    const [last, lastRotation] = [system.pose.position.clone(), system.pose.rotation.clone()];
    hero.position.x = frame / 15;
    const place = step(1 / 60);
    expect(Vector3.Distance(place, last)).toBeLessThan(0.5);
    expect(degreesBetween(system.pose.rotation, lastRotation)).toBeLessThan(6);
    expect(hero.position.x - place.x).toBeLessThan(9 - offset);
  }
  expectNear(system.pose.position, [60 + offset - 4 * 0.2, 2, 0], 1);
  expectDirection(system, 90);
});

test("a reload moves the rail", () => {
  const { player, step } = ride({ points: LINE, value: 1 });
  player.reload(rigOf({ type: "Spline", points: plan(0, 0, 0, 3), value: 1 }));
  expectNear(step(0.1), [0, 2, 3]);
});

test.each([[[]], [plan(1, 1)], [plan(1, 1, 1, 1)]])("a rail of %j is refused", (points) => {
  expect(issuesOf(rigOf({ type: "Spline", points }))).toMatchObject([
    { path: "rigs.main.nodes[0].points", message: expect.stringContaining("at least 2") },
  ]);
});
