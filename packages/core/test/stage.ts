import { readFileSync } from "node:fs";
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { expect } from "@jest/globals";
import {
  CameraAssetError,
  CameraSystemEvaluator,
  parseCameraAsset,
  type CollisionQueries,
  type Target,
} from "../src/index.js";

export const DEGREE = Math.PI / 180;
export const exampleText = readFileSync(new URL("../../../examples/third-person.json", import.meta.url), "utf8");

/** A target that a test can move, turn and take away. */
export class Actor implements Target {
  position: Vector3;
  rotation = Quaternion.Identity();
  alive = true;

  constructor(x = 0, y = 0, z = 0) {
    this.position = new Vector3(x, y, z);
  }

  face(yaw, pitch = 0, roll = 0) {
    this.rotation = Quaternion.RotationYawPitchRoll(yaw * DEGREE, pitch * DEGREE, roll * DEGREE);
    return this;
  }

  sample(position, rotation) {
    if (this.alive) {
      position.copyFrom(this.position);
      rotation.copyFrom(this.rotation);
    }
    return this.alive;
  }
}

/** A world whose only body is everything above `height()`. */
export function ceiling(height): CollisionQueries {
  const touch = (hit, distance, { x, z }) => {
    hit.distance = distance;
    hit.point.set(x, height(), z);
    hit.normal.set(0, -1, 0);
    return true;
  };
  return {
    castSphere(from, to, radius, hit) {
      const share = Math.max(height() - radius - from.y, 0) / (to.y - from.y);
      return (
        to.y > from.y && share <= 1 && touch(hit, share * Vector3.Distance(from, to), Vector3.Lerp(from, to, share))
      );
    },
    overlapSphere: (center, radius, hit) =>
      center.y + radius > height() && touch(hit, center.y + radius - height(), center),
  };
}

export const createEvaluator = (options = {}) =>
  new CameraSystemEvaluator({ collision: ceiling(() => Infinity), ...options });

/** An evaluator with one context that follows `hero`, after its first update. Other options go to `push`. */
export function stage(asset, { hero = new Actor(), options = {}, ...pushOptions } = {}) {
  const system = createEvaluator(options);
  const errors = record(system.onErrorObservable);
  const player = system.push(asset, { target: hero, ...pushOptions });
  system.update(0);

  /** Runs for `seconds`, calling `before(time, dt)` ahead of each frame with the time at its end. */
  const play = (seconds, before?, rate = 100) => {
    for (let frame = 1; frame <= Math.round(seconds * rate); frame++) {
      before?.(frame / rate, 1 / rate);
      system.update(1 / rate);
    }
  };

  /** Sets parameters, runs one update and returns the camera's position. */
  const step = (dt = 0, parameters = {}) => {
    Object.entries(parameters).forEach(([name, value]) => player.set(name, value));
    system.update(dt);
    return system.pose.position.clone();
  };

  return { system, player, hero: hero as Actor, errors, play, step };
}

export function record(observable) {
  const events = [];
  observable.add((event) => events.push({ ...event }));
  return events;
}

export const rigOf = (...nodes) => ({ rigs: { main: { nodes } } });
export const move = (x, y = 0, z = 0) => ({ type: "Offset", offset: [x, y, z], space: "world" });
export const arm = (fields = {}) => ({ type: "BoomArm", length: 4, pitch: 0, ...fields });
export const linear = (duration, more = {}) => ({ type: "Linear" as const, duration, ...more });
export const CUT = { type: "Cut" as const };

/** A rig that stands `x` metres along from its target, so that the camera's x tells which rigs are live. */
export const at = (x, more = {}) => ({ nodes: [move(x)], ...more });

/** An asset whose `rig` parameter names the rig to show. It starts on the first. */
export function switchable(rigs, { parameters = {}, ...more } = {}) {
  const names = Object.keys(rigs);
  const entries = names.map((rig) => ({ rig, when: `rig == '${rig}'` }));
  return { parameters: { rig: names[0], ...parameters }, director: { type: "PriorityQueue", entries }, rigs, ...more };
}

export const mainRigs = (system) => system.inspect().layers.main.map(({ rig }) => rig);

/** Where the view points, in degrees, in a left-handed scene. */
export function anglesOf(rotation) {
  const { x, y, z } = rotation.toEulerAngles();
  return { yaw: y / DEGREE, pitch: x / DEGREE, roll: z / DEGREE };
}

/** Where an arm of this length, yaw and pitch puts the camera, from a pivot at the origin. */
export function armEnd(length, yaw, pitch = 0) {
  const level = length * Math.cos(pitch * DEGREE);
  return [-level * Math.sin(yaw * DEGREE), length * Math.sin(pitch * DEGREE), -level * Math.cos(yaw * DEGREE)];
}

export function expectNear(actual, expected, digits = 3) {
  const numbers = (value) => value.asArray?.() ?? value;
  expect(numbers(actual)).toEqual(numbers(expected).map((value) => expect.closeTo(value, digits)));
}

export function expectDirection(system, yaw, pitch = 0) {
  expectNear(Vector3.Forward().applyRotationQuaternion(system.pose.rotation), armEnd(-1, yaw, pitch), 4);
}

/** The faults of an asset that must be refused. */
export function issuesOf(source, options?) {
  try {
    parseCameraAsset(source, options);
  } catch (error) {
    if (error instanceof CameraAssetError) return error.issues;
    throw error;
  }
  throw new Error("The asset was accepted.");
}
