import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { defineNode, type NodeDefinition } from "../contracts/defineNode.js";
import { field } from "../contracts/field.js";
import type { NodeFrame } from "../contracts/nodeFrame.js";
import type { Pose } from "../contracts/pose.js";
import { Angles } from "../maths/angles.js";
import { trail } from "../maths/dampers.js";
import type { Move } from "../maths/move.js";
import { clamp, lerp, RADIANS, wrapDegrees } from "../maths/scalars.js";
import { WorldPoint, yawOf } from "../maths/space.js";
import { findSubject, framingFields } from "./framing.js";

const { abs, atan, atan2, cos, max, min, sin, tan } = Math;
/** `Math.hypot` allocates. */
const hypot = (x: number, y: number, z = 0): number => Math.sqrt(x * x + y * y + z * z);

/** Two who are nearer than this on the level are framed as if they were not. */
const CLOSE = 0.5;
/** Half the width of the widest view, at a depth of 1. */
const WIDEST = 1.4;
/** The most tilt, in radians. */
const STEEPEST = 1.55;
/** The room kept round the camera. A new place should have more, so that a fidget does not lose it again. */
const ROOM = 0.16;
const NEW_ROOM = 0.28;
/** From one angle that it tries to the next, the ratio of the ways to the two ends grows by this. */
const TURN_STEP = 1.35;
/** How long the camera takes to give way to a wall. */
const EASE = 0.3;

const first = new Vector3();
const second = new Vector3();
const subjects = [first, second];
const middle = new Vector3();
const vector = new Vector3();
const eye = new Vector3();
const trial = new Vector3();
const angles = new Angles();

// What this frame asks for. The first target is on the left, places are in half heights, and the angle is a share of 180°.
let x1: number, y1: number, x2: number, y2: number, wantedShare: number, wantedLevel: number;
// Half the view's height at a depth of 1, as it came and at its widest.
let wantedSlope: number, widestSlope: number;
// The line's length, and its angle above the level.
let span: number, climb: number;
// How the two walk, going by the second.
let pace: Vector3;
// Whether the last shot would show both faces, were there no walls.
let showsBoth: boolean;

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

/** Puts the two on their rays through the screen, at the depths that the angle gives, and turns that to fit the world. */
function shoot(
  pose: Pose,
  { handedness }: NodeFrame,
  { yaw, side }: Shot,
  { x: turn, y: widen, z: back }: Vector3,
): void {
  // To back away, it draws the places together and levels out, which keeps it off the floor and the ceiling.
  const left = x1 / 2 ** back;
  const right = x2 / 2 ** back;
  const level = min(wantedLevel + 2 * back, 1);
  // A level view shows a steep line from side to side only through a long enough lens.
  const slope = min(
    lerp(wantedSlope, widestSlope, widen),
    max(0.55 * cos(climb), 0.2) / max(-left, right) / abs(sin(climb)),
  );
  let share = wantedShare / lerp(TURN_STEP ** turn, 1, wantedShare);
  // Past the profile the tilt would flip, so only a level shot turns that far.
  if (level < 1) share = wantedShare > 0.5 ? max(share, 0.501) : min(share, 0.5);
  const arc = Math.PI - atan(right * slope) + atan(left * slope);
  const end = share > 0.5 ? 1 : 0;
  // A tilt changes the line's slope on screen only as far as the line runs away from the camera. If that is not far
  // enough, this halves its way to the nearest angle, toward the nearer shoulder, at which it is.
  for (let step = 0.45, kept = 1; step > 1e-8; step /= 2) {
    const angle = arc * lerp(end, share, kept);
    const near = sin(angle);
    const far = sin(arc - angle);
    // The line, as the camera sees it.
    const x = (right * far - left * near) * slope;
    const placedY = (y2 * far - y1 * near) * slope;
    const z = far - near;
    const y = lerp(placedY, tan(climb) * hypot(x, z), level);
    const length = hypot(x, y, z);
    const depth = abs(z) + 1e-5;
    const reach = (length * sin(climb)) / hypot(y, depth);
    const pitch = (end ? -1 : 1) * clamp(atan2(y, depth) - Math.asin(clamp(reach, -1, 1)), -STEEPEST, STEEPEST);
    // How far a level shot moves each up or down from its place.
    const rise = (y - placedY) / (far + near);
    angles.pitch = pitch / RADIANS;
    angles.yaw = yaw - (side * atan2(x, y * sin(pitch) + z * cos(pitch))) / RADIANS;
    vector
      .set(
        side * handedness * (right * far + left * near) * slope,
        (y2 * far + y1 * near) * slope + rise * z,
        far + near,
      )
      .scaleInPlace(span / length / 2);
    // Neither rises out of the picture, nor is the lower behind the body of the higher.
    showsBoth = level * abs((2 * rise) / slope + y2 - y1) < 1.2 && min(near, far) > (end ? 0.4 : -0.4) * tan(climb);
    const isEnough = abs(reach) <= 1 && abs(pitch) < (STEEPEST * depth) / length + 1e-3;
    if (isEnough && kept === 1) break;
    kept += isEnough ? step : -step;
  }
  vector.applyRotationQuaternionInPlace(angles.toQuaternion(handedness, pose.rotation));
  middle.subtractToRef(vector, pose.position);
  pose.fov = (2 * atan(slope)) / RADIANS;
}

/** Shoots, and says whether that is clear from now until a later time. */
function isClear(pose: Pose, frame: NodeFrame, shot: Shot, dodge: Vector3, room: number, until: number): boolean {
  shoot(pose, frame, shot, dodge);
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
    climb = atan2(y, run);
    span = run / cos(climb);
    ({ x: x1, y: y1 } = one.screen);
    ({ x: x2, y: y2 } = other.screen);
    const order = x1 > x2 ? -1 : 1;
    x1 *= order * aspectRatio;
    x2 = max(order * x2 * aspectRatio, x1 + 1e-3);
    wantedShare = angle / 180;
    wantedLevel = level;
    wantedSlope = tan((pose.fov * RADIANS) / 2);
    widestSlope = max(wantedSlope, WIDEST / max(aspectRatio, 0.75));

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
    shoot(pose, frame, shot, trial.setAll(0));
    // Merged shots share their state through a cut, which shows as a leap of the angle.
    const isCut = isNew || abs(angle - shot.angle) > 30;
    shot.angle = angle;
    const isStale = isCut || Vector3.Distance(pose.position, from) > 1;
    if (isStale) from.copyFrom(pose.position);
    if (isStale || !isClear(pose, frame, shot, goal, ROOM, ahead)) {
      // Five lenses at each of seventeen angles, and then from further back. The least change that is clear wins.
      // With none, it keeps what it has, or starts on the widest, which needs least room.
      if (isCut) goal.set(0, 1, 0);
      // Backing away has far more places to try, so it is not tried in every frame.
      for (let back = 0, least = 99, last = goal.x; back < (isStale || time % EASE < dt ? 6 : 1); back++) {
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
    Vector3.LerpToRef(goal, dodge, trail(1, 0, dt, isCut ? 0 : EASE), dodge);
    shoot(pose, frame, shot, dodge);
  },
});
