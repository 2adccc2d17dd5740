// The bounds here are the figures of docs/frame-rates.md.
import { readFileSync } from "node:fs";
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { describe, expect, test } from "@jest/globals";
import { Actor, anglesOf, arm, DEGREE, expectNear, rigOf, stage } from "../stage.js";

/** A target's x, z and heading at a time. */
type Route = (time: number) => number[];

interface Play {
  hero: Route;
  enemy?: Route;
  /** Degrees a second. */
  orbit?: number;
}

const preset = (name: string) => readFileSync(new URL(`../../../../presets/${name}.json`, import.meta.url), "utf8");
const straight =
  (turnRate = 0): Route =>
  (time) => [0, 8 * time, turnRate * time];
const circle: Route = (time) => [4 * Math.sin(2 * time), 4 * Math.cos(2 * time), 90 + (2 * time) / DEGREE];

/** Legs at 8 m/s, by turns to the right and left of +Z. The heading comes round in `turnTime`. */
function zigzag(angle: number, legTime: number, turnTime = 0): Route {
  return (time) => {
    const leg = Math.max(Math.ceil(time / legTime - 1e-9) - 1, 0);
    const since = time - leg * legTime;
    const turned = leg > 0 && turnTime > 0 ? Math.min(since / turnTime, 1) : 1;
    const across = 8 * Math.sin(angle * DEGREE) * (leg % 2 ? legTime - since : since);
    return [across, 8 * Math.cos(angle * DEGREE) * time, (leg % 2 ? -angle : angle) * (2 * turned - 1)];
  };
}

function put(actor: Actor, [x, z, heading = 0]: number[]): Actor {
  actor.position.set(x, 0, z);
  return actor.face(heading);
}

/** The pose six times a second, for 8 s. */
function pathOf(asset: string | object, { hero: route, enemy: enemyRoute, orbit }: Play, rate: number) {
  const { system, player, hero, errors } = stage(asset, { hero: put(new Actor(), route(0)) });
  const enemy = new Actor();
  if (enemyRoute) player.setTarget("enemy", put(enemy, enemyRoute(0)));
  system.update(0);
  const path: { position: Vector3; rotation: Quaternion; fov: number }[] = [];
  for (let frame = 1; frame <= 8 * rate; frame++) {
    put(hero, route(frame / rate));
    if (enemyRoute) put(enemy, enemyRoute(frame / rate));
    if (orbit) system.look(orbit / rate, 0);
    system.update(1 / rate);
    const { position, rotation, fov } = system.pose;
    if (frame % (rate / 6) === 0) path.push({ position: position.clone(), rotation: rotation.clone(), fov });
  }
  expect(errors).toEqual([]);
  return path;
}

function expectAlike(asset: string | object, play: Play, rates: number[], millimetres: number, degrees: number): void {
  const [slow, fast] = rates.map((rate) => pathOf(asset, play, rate));
  const gaps = slow.map(({ position }, at) => 1000 * Vector3.Distance(position, fast[at].position));
  const likeness = slow.map(({ rotation }, at) => Math.abs(Quaternion.Dot(rotation, fast[at].rotation)));
  expect(Math.max(...gaps)).toBeLessThan(millimetres);
  expect((2 * Math.acos(Math.min(...likeness, 1))) / DEGREE).toBeLessThan(degrees);
  expect(Math.max(...slow.map(({ fov }, at) => Math.abs(fov - fast[at].fov)))).toBeLessThan(1);
}

describe("at 30 and 144 fps, within 10 mm and 0.15°", () => {
  const boom = { type: "BoomArm" };
  const lag = (fields: object) => ({ type: "Lag", ...fields });
  const zones = { deadZone: [0.1, 0.1], hardZone: [0.3, 0.3], time: 0.5 };
  const rail = (...points: number[][]) => ({ type: "Spline", points: points.map(([x, z]) => [x, 0, z]) });
  const bend = rail([0, 0], [0, 10], [10, 10], [20, 10]);
  const orbit = { hero: straight(), orbit: 180 };

  test.each<[string, object[], Play]>([
    ["Lag by axis, as the target turns", [lag({ time: [0.5, 0.2, 0.1] })], { hero: straight(90) }],
    ["a spring by axis, as the target turns", [lag({ time: [0.5, 0.2, 0.1], spring: true })], { hero: straight(90) }],
    ["Lag by axis, as the target snaps round", [lag({ time: [0.5, 0.2, 0.1] })], { hero: zigzag(45, 1) }],
    ["Lag by the camera's axes", [boom, lag({ time: [0.05, 0.2, 0.5], space: "camera" })], orbit],
    ["Lag at its limit", [lag({ time: 0.4, maxDistance: 1 })], { hero: zigzag(60, 1) }],
    ["Frame in an orbit", [boom, { type: "Frame", deadZone: [0.2, 0.2], time: 0.4 }], orbit],
    ["Frame in an orbit with lag before it", [lag({ time: 0.3 }), boom, { type: "Frame" }], orbit],
    ["Frame in an orbit with lag after it", [boom, lag({ time: 0.3 }), { type: "Frame", ...zones }], orbit],
    ["Frame through its zones", [boom, { type: "Frame", ...zones }], { hero: zigzag(60, 1) }],
    ["LookAt in an orbit", [lag({ time: 0.2 }), boom, { type: "LookAt", ...zones }], orbit],
    ["LookAt through its zones", [lag({ time: 0.2 }), boom, { type: "LookAt", ...zones }], { hero: zigzag(60, 1) }],
    ["Spline across a bend", [bend], { hero: (time) => [3, 6 * time - 2] }],
    ["Spline with a racing offset", [{ ...bend, offset: "rig.time * 4" }], { hero: (time) => [-1, time] }],
    [
      "Spline to another branch",
      [rail([0, 0], [0, 20], [6, 24], [12, 20], [12, 0])],
      { hero: (time) => [4.1 * time - 3, 5 + time] },
    ],
    ["LookAhead at its limit", [{ type: "LookAhead", maxDistance: 2 }], { hero: zigzag(60, 1) }],
    [
      "GroupFrame",
      [boom, { type: "GroupFrame", targets: [{}, { target: "enemy" }] }],
      { hero: zigzag(60, 1), enemy: () => [2, 15] },
    ],
  ])("%s", (_, nodes, play) => expectAlike(rigOf(...nodes), play, [30, 144], 10, 0.15));
});

describe("at 24 and 360 fps", () => {
  const presets = ["third-person", "shooter", "vehicle", "top-down", "side-scroller"];

  test.each(presets)("%s is within 10 mm and 0.1° on a circle, and in zigzags that turn between frames", (name) => {
    for (const hero of [circle, zigzag(80, 1), zigzag(80, 1, 1 / 3)])
      expectAlike(preset(name), { hero }, [24, 360], 10, 0.1);
  });

  test("third-person finds when a fast turn passes through the angle within which it recentres", () => {
    expectAlike(preset("third-person"), { hero: zigzag(150, 0.5, 1 / 6) }, [24, 360], 10, 0.1);
  });

  test.each<[string, Play]>([
    ["past", { hero: zigzag(45, 1), enemy: () => [0.3, 11.3] }],
    ["through", { hero: zigzag(90, 1), enemy: () => [4.1, 0] }],
  ])("lock-on is within 10 mm and 0.1° in zigzags %s the enemy", (_, play) => {
    expectAlike(preset("lock-on"), play, [24, 360], 10, 0.1);
  });

  test.each(presets)("%s is near in zigzags that turn within a frame", (name) => {
    expectAlike(preset(name), { hero: zigzag(70, 0.7, 0.2) }, [24, 360], 50, 0.5);
    expectAlike(preset(name), { hero: zigzag(70, 0.7) }, [24, 360], 350, 3.5);
  });

  test("lock-on is near when both fighters dart through each other", () => {
    const enemy: Route = (time) => [2 + 2 * Math.sin(3 * time), 2 * Math.cos(2 * time)];
    expectAlike(preset("lock-on"), { hero: zigzag(90, 0.5), enemy }, [24, 360], 350, 5);
  });
});

test("Lag by axis settles where the maths says, for a target that runs round a circle at 24 fps", () => {
  const [side, forward, speed, spin] = [0.5, 0.2, 2, 2];
  const route: Route = (time) => [-Math.cos(spin * time), Math.sin(spin * time), (spin * time) / DEGREE];
  const { system, hero, play } = stage(rigOf({ type: "Lag", time: [side, 0, forward] }), {
    hero: put(new Actor(), route(0)),
  });
  play(6, (time: number) => put(hero, route(time)), 24);
  // Along the target's axes, x' = -x / side - spin z and z' = -z / forward + spin x - speed. Both come to 0.
  const z = -speed / (1 / forward + spin * spin * side);
  const lag = system.pose.position.subtract(hero.position).applyRotationQuaternion(hero.rotation.conjugate());
  expectNear(lag, [-spin * side * z, 0, z], 2);
});

test("Recenter starts at the moment within a frame at which the heading comes within maxAngle", () => {
  const { system, hero, play } = stage(rigOf(arm(), { type: "Recenter", delay: 0, time: 1, maxAngle: 90 }));
  hero.face(170);
  system.update(0);
  play(1, (time: number) => put(hero, [0, time, 170 - 100 * time]), 2);
  // From 0.8 s, a spring at rest follows a goal that goes down from 90° at 100° a second, which it would trail by 100°.
  const [since, excess] = [0.2, -190];
  const yaw = 70 + 100 + (excess + (100 + 2 * excess) * since) * Math.exp(-2 * since);
  expect(anglesOf(system.pose.rotation).yaw).toBeCloseTo(yaw, 3);
});

test("Frame stays by a subject that passes the camera during an orbit", () => {
  const frame = { type: "Frame", screen: [0.4, 0.2], deadZone: [0.1, 0.1], time: 0.5 };
  const asset = rigOf({ type: "Lag", time: 0.3 }, { type: "BoomArm" }, frame);
  const play = { hero: straight(), orbit: 180 };
  expectAlike(asset, play, [30, 144], 30, 0.15);
  const path = pathOf(asset, play, 60);
  const distances = path.map(({ position }, at) => Vector3.Distance(position, new Vector3(0, 0, (8 * (at + 1)) / 6)));
  // The arm is 4 m, the two lags come to 6.4 m, and the zones to under 4 m.
  expect(Math.max(...distances)).toBeLessThan(15);
});
