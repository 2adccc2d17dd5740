import { type Vector2, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { defineNode, type NodeDefinition } from "../contracts/defineNode.js";
import { field } from "../contracts/field.js";
import { longestStep } from "../maths/handover.js";
import { clamp, RADIANS, wrapDegrees } from "../maths/scalars.js";
import { WorldPoint } from "../maths/space.js";

/** A look counts for this many seconds, since a finger reports less often than a fast screen draws. */
const LOOK_SPAN = 0.1;
/** A frame is taken in slices of about this many degrees, so that a slow one cannot step over a target. */
const SLICE = 0.05;
const MAX_SLICES = 400;
const SIGHT_RADIUS = 0.01;

const point = new Vector3();
const way = new Vector3();

const lengthOf = (a: number, b: number): number => Math.sqrt(a * a + b * b);
const isBetween = (angle: number, min = -Infinity, max = Infinity): boolean => angle > min && angle < max;

/** A target as the arm sees it, in degrees. */
class Mark {
  /** The turn that would have put the crosshair on it when the frame began, and how the frame changes that. */
  gapYaw = 0;
  gapPitch = 0;
  driftYaw = 0;
  driftPitch = 0;
  reach = 0;

  /**
   * Takes for its gap the direction of an arm whose line of sight, from the shoulder, meets a place that is given from
   * the pivot. Its drift is the turn from there to the direction that it had before.
   */
  aimAlong({ x, y, z }: Vector3, { x: right, y: up }: Vector2, handedness: number): void {
    const level = Math.sqrt(x * x + z * z - right * right);
    const yaw = (Math.atan2(handedness * x, z) - Math.atan2(right, level)) / RADIANS;
    const pitch = (Math.asin(up / lengthOf(level, y)) - Math.atan2(y, level)) / RADIANS;
    this.driftYaw = wrapDegrees(this.gapYaw - yaw);
    this.driftPitch = this.gapPitch - pitch;
    this.gapYaw = yaw;
    this.gapPitch = pitch;
  }
}

const marks: Mark[] = [];

export const aimAssist: NodeDefinition = defineNode({
  type: "AimAssist",
  description:
    "Slows looking over a target and draws it along with the target, for a stick or touch and never the mouse. Put it after `BoomArm` and `Occlusion`.",

  fields: {
    targets: field.list(
      "What it helps to aim at. One that is not set, is gone or is behind a wall is left out.",
      field.object("A target, or each member of a list that the game sets.", {
        target: field.string("The name of the target or the list.", { required: true }),
        radius: field.number("Its size. The help is whole within this, and fades out by twice this.", {
          default: 0.5,
          min: 0,
          unit: "m",
        }),
        height: field.number("How far above its origin its middle is.", { default: 0, unit: "m" }),
      }),
      { required: true, min: 1 },
    ),
    slowdown: field.number("The share of looking that is taken off over a target.", { default: 0.4, min: 0, max: 0.9 }),
    pull: field.number("The share of a target's motion across the view that the arm follows.", {
      default: 0.4,
      min: 0,
      max: 1,
    }),
    minSpeed: field.number("While the player does not look, it pulls only if the main target is faster than this.", {
      default: 0.5,
      min: 0,
      unit: "m/s",
    }),
  },

  watches: ({ targets }) => targets.map(({ target }) => target),

  // `yaw` and `pitch` are the way that the player is turning, and `left` is how long that still counts.
  stored: { pivot: "Pivot", eye: "Eye", yaw: "Yaw", pitch: "Pitch", left: "Left", isNew: "IsNew" },
  start: () => ({ pivot: new WorldPoint(), eye: new WorldPoint(), yaw: 0, pitch: 0, left: 0, isNew: true }),

  steer(arm, fields, frame, state) {
    const { shape, looked } = arm;
    const { input, dt, target: hero, handedness } = frame;
    if (input.device === "mouse" || !shape?.input || state.isNew) return;
    const { targets, slowdown, pull, minSpeed } = fields;
    const isLooking = input.lookYaw || input.lookPitch;
    if (isLooking) state.left = LOOK_SPAN + dt;
    if (isLooking || state.left <= 0) {
      state.yaw = input.lookYaw * shape.lookScale;
      state.pitch = input.lookPitch * shape.lookScale;
    }
    const activePull = hero.speed > minSpeed ? pull : pull * clamp(state.left / dt || 0, 0, 1);
    state.left -= dt;
    // What a limit has stopped cannot be given back.
    const lookYaw = isBetween(arm.yaw, shape.minYaw, shape.maxYaw) ? looked.yaw : 0;
    const lookPitch = isBetween(arm.pitch, shape.minPitch, shape.maxPitch) ? looked.pitch : 0;

    let count = 0;
    let slices = 0;
    for (let entry = 0; entry < targets.length; entry++) {
      const { target, radius, height } = targets[entry];
      const members = frame.findTargets(target);
      for (let index = 0; index < members.length; index++) {
        const { isAlive, position, step } = members[index];
        const mark = (marks[count] ??= new Mark());
        point.copyFrom(position).y += height;
        mark.aimAlong(point.subtractToRef(state.pivot, way).subtractInPlace(hero.step), shape.shoulder, handedness);
        mark.reach = Math.atan(radius / way.length()) / RADIANS;
        // A blink of either is not followed.
        if (Vector3.Distance(step, hero.step) < longestStep(dt)) way.subtractInPlace(step).addInPlace(hero.step);
        mark.aimAlong(way, shape.shoulder, handedness);
        mark.gapYaw = wrapDegrees(mark.gapYaw - arm.worldYaw + lookYaw);
        mark.gapPitch += lookPitch - arm.worldPitch;
        const span = lengthOf(lookYaw, lookPitch) + lengthOf(mark.driftYaw, mark.driftPitch);
        // A target nearer than the shoulder has no gap, and so is not near.
        const isNear = lengthOf(mark.gapYaw, mark.gapPitch) < 2 * mark.reach + span;
        if (isAlive && isNear && frame.cast(state.eye, point, SIGHT_RADIUS) === 1) {
          slices = clamp(Math.ceil(span / SLICE), slices, MAX_SLICES);
          count++;
        }
      }
    }

    // What the help has added to the look so far.
    let yaw = 0;
    let pitch = 0;
    for (let slice = 0; slice < slices; slice++) {
      const share = slice / slices;
      let held = marks[0];
      let hold = 0;
      for (let index = 0; index < count; index++) {
        const mark = marks[index];
        const missYaw = mark.gapYaw + (mark.driftYaw - lookYaw) * share - yaw;
        const missPitch = mark.gapPitch + (mark.driftPitch - lookPitch) * share - pitch;
        const nearness = 2 - lengthOf(missYaw, missPitch) / mark.reach;
        // Off the target, a turn away from it is left alone.
        if (nearness > hold && (nearness > 1 || missYaw * state.yaw + missPitch * state.pitch >= 0)) {
          hold = nearness;
          held = mark;
        }
      }
      hold = Math.min(hold, 1) / slices;
      yaw += hold * ((held.driftYaw * state.yaw < 0 ? 0 : held.driftYaw * activePull) - lookYaw * slowdown);
      pitch += hold * ((held.driftPitch * state.pitch < 0 ? 0 : held.driftPitch * activePull) - lookPitch * slowdown);
    }
    arm.turn(yaw, pitch);
  },

  update(pose, _fields, _frame, state) {
    state.pivot.copyFrom(pose.pivot);
    state.eye.copyFrom(pose.position);
    state.isNew = false;
  },
});
