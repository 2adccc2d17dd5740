import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { defineNode, type NodeDefinition } from "../contracts/defineNode.js";
import { field } from "../contracts/field.js";
import type { NodeFrame } from "../contracts/nodeFrame.js";
import type { Pose } from "../contracts/pose.js";
import { trail } from "../maths/dampers.js";
import type { Move } from "../maths/move.js";
import { wrapDegrees } from "../maths/scalars.js";
import { WorldPoint, yawOf } from "../maths/space.js";
import { findSubject, framingFields } from "./framing.js";
import { askFor, hypot, middle, shoot } from "./pairFraming.js";

const { abs, max, min } = Math;

/** Two who are nearer than this on the level are framed as if they were not. */
const CLOSE = 0.5;
/** The room kept round the camera. A new place should have more, so that a fidget does not lose it again. */
const ROOM = 0.16;
const NEW_ROOM = 0.28;
/** How long the camera takes to give way to a wall. */
const EASE = 0.3;

const first = new Vector3();
const second = new Vector3();
const subjects = [first, second];
const vector = new Vector3();
const eye = new Vector3();
const trial = new Vector3();

// How the two walk, going by the second, and how level the shot is asked to be.
let pace: Vector3, wantedLevel: number;

class Shot {
  /** The line's, as it is framed, and how far that is from the true one. */
  yaw = 0;
  lag = 0;
  /** 0 until there are two to frame. */
  side = 0;
  angle = 0;
  /** How it gives way to walls, now and in the end: x turns, in steps, y widens, from 0 to 1, and z backs away, in steps. */
  readonly dodge = new Vector3();
  readonly goal = new Vector3();
  /** Where the camera would have been without walls, when it last looked for a place. */
  readonly from = new WorldPoint();

  turnWith(move: Move): void {
    this.yaw += move.yaw;
  }
}

/** Shoots, and says whether that is clear from now until a later time. */
function isClear(pose: Pose, frame: NodeFrame, shot: Shot, dodge: Vector3, room: number, until: number): boolean {
  const showsBoth = shoot(pose, frame.handedness, shot, dodge);
  // From near by, a giant is all body or all scalp. But the shot that was asked for may stand where it likes.
  const least = dodge.length() && 0.3 + room + abs(first.y - second.y) / 3;
  if (!showsBoth && least + wantedLevel) return false;
  for (let time = 0; time <= until; time += EASE) {
    pace.scaleToRef(time, eye).addInPlace(pose.position);
    for (const subject of subjects) {
      pace.scaleToRef(time, vector).addInPlace(subject);
      if (hypot(eye.x - vector.x, eye.z - vector.z) < least || frame.cast(vector, eye, room / 3) < 1) return false;
    }
    if (frame.overlapSphere(eye, room)) return false;
  }
  return true;
}

/** Tries five lenses at each of seventeen angles, and then from further back. The least change that is clear wins. */
function findDodge(pose: Pose, frame: NodeFrame, shot: Shot, depths: number, ahead: number): void {
  const { goal } = shot;
  for (let back = 0, least = 99, last = goal.x; back < depths; back++) {
    for (let step = 0; step < 9 + 5 * back; step = step > 0 ? -step : 1 - step) {
      for (let widen = 0; widen <= 1; widen += 0.25) {
        // The way to the other shoulder leads through the profile, which it has left for a reason.
        let cost = widen + abs(step) / 2 + 11 * back - min(step * last, 0);
        if (cost >= least || !isClear(pose, frame, shot, trial.set(step, widen, back), ROOM, ahead)) continue;
        if (!isClear(pose, frame, shot, trial, NEW_ROOM, 2 * ahead)) cost += 5;
        if (cost < least) {
          goal.copyFrom(trial);
          least = cost;
        }
      }
    }
  }
}

/** The share of a level way from the middle that is free. */
const roomAt = (frame: NodeFrame, x: number, z: number): number =>
  frame.cast(middle, vector.set(x, 0, z).addInPlace(middle), 0.1);

const subjectFields = { target: framingFields.target, offset: framingFields.offset };

export const twoShot: NodeDefinition = defineNode({
  type: "TwoShot",
  description:
    "Puts two targets at their places on screen, with a level horizon. Among walls it takes another angle, or comes closer with a wider lens, or at worst backs away. It does nothing until both are set. Put it after `Lens` and any `BoomArm`, and before `Occlusion`.",

  fields: {
    first: field.object(
      "One of the two.",
      {
        ...subjectFields,
        screen: field.vector2("Its place, right and up from the view's centre; the edges are at -1 and 1.", {
          default: [-0.3, 0],
        }),
      },
      { default: {} },
    ),
    second: field.object(
      "The other.",
      {
        ...subjectFields,
        target: field.string("Its name.", { default: "partner" }),
        screen: field.vector2("Its place.", { default: [0.3, 0] }),
      },
      { default: {} },
    ),
    angle: field.number("Where it stands: near 0 behind the first, at 90 in profile, near 180 behind the second.", {
      default: 30,
      min: 0.1,
      max: 179.9,
      unit: "°",
    }),
    side: field.number(
      "Stands right (1) or left (-1) of the line from the first to the second, and mirrors the places to suit. 0 takes the side that the rig's arm starts on, unless that is cramped. By default, the places decide.",
      { min: -1, max: 1 },
    ),
    level: field.number(
      "At 1 it does not tilt: one target rises on screen, and the other sinks as far. Use it for a profile.",
      {
        default: 0,
        min: 0,
        max: 1,
      },
    ),
  },

  check({ first: one, second: other }, report) {
    if (one.screen?.x === (other.screen?.x ?? NaN)) report.fault(["second"], "Each screen needs its own x.");
  },

  watches: (fields) => [fields.first.target, fields.second.target],

  stored: { yaw: "Yaw", lag: "Lag", side: "Side", angle: "Angle", dodge: "Dodge", goal: "Goal", from: "From" },
  start: () => new Shot(),

  update(pose, { first: one, second: other, angle, side, level }, frame, shot) {
    const { aspectRatio, arm, dt, time, handedness } = frame;
    const { dodge, goal, from } = shot;
    if (!findSubject(one, frame, first) || !findSubject(other, frame, second)) return;
    const isNew = !shot.side;
    const { x, y, z } = second.subtractToRef(first, vector);
    const apart = hypot(x, z);
    const run = max(apart, CLOSE);
    const order = askFor(y, run, one.screen, other.screen, angle, level, pose.fov, aspectRatio);
    wantedLevel = level;

    // The line between two who are all but in one place spins at a touch. That turn is made up for slowly.
    const yaw = yawOf(vector, handedness, shot.yaw);
    if (apart < 0.58 && !isNew) shot.lag = wrapDegrees(shot.yaw - yaw);
    shot.lag = trail(shot.lag, 0, dt, 1 + 0.1 / (apart * apart + 1e-6));
    shot.yaw = yaw + shot.lag;
    Vector3.LerpToRef(first, second, 0.5, middle);
    if (side !== 0) shot.side = Math.sign(side ?? order);
    else if (isNew) {
      const own = wrapDegrees(arm.worldYaw - yaw) > 1e-3 ? -1 : 1;
      const reach = (2 * own * handedness) / run;
      // It leaves its own side if that is cramped.
      shot.side =
        time <= dt && roomAt(frame, -z * reach, x * reach) > 1.5 * roomAt(frame, z * reach, -x * reach) ? -own : own;
    }
    // The arm outlives a cut, and so remembers the side.
    arm.aim(shot.yaw - 90 * shot.side, arm.worldPitch);

    pose.shift(middle.subtractToRef(pose.pivot, vector));
    pose.holdPivot();
    pose.keepInSight(first);
    pose.keepInSight(second);

    pace = frame.findTarget(other.target)!.velocity;
    // It looks up to a second ahead of two who walk, so that it has eased out of the way in time.
    const ahead = min(pace.length(), 1);
    shoot(pose, handedness, shot, trial.setAll(0));
    // Merged shots share their state through a cut, which shows as a leap of the angle.
    const isCut = isNew || abs(angle - shot.angle) > 30;
    shot.angle = angle;
    const isStale = isCut || Vector3.Distance(pose.position, from) > 1;
    if (isStale) from.copyFrom(pose.position);
    if (isStale || !isClear(pose, frame, shot, goal, ROOM, ahead)) {
      // With no clear place, it keeps what it has, or starts on the widest, which needs least room.
      if (isCut) goal.set(0, 1, 0);
      // Backing away has far more places to try, so it is not tried in every frame.
      findDodge(pose, frame, shot, isStale || time % EASE < dt ? 6 : 1, ahead);
    }
    Vector3.LerpToRef(goal, dodge, trail(1, 0, dt, isCut ? 0 : EASE), dodge);
    shoot(pose, handedness, shot, dodge);
  },
});
