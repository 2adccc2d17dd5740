import type { ArmShape } from "../contracts/arm.js";
import { defineNode, type NodeDefinition } from "../contracts/defineNode.js";
import { field } from "../contracts/field.js";
import { spring } from "../maths/dampers.js";
import { clamp, wrapDegrees } from "../maths/scalars.js";
import { isSnap } from "../maths/slices.js";
import { yawOf } from "../maths/space.js";
import type { StoredNames } from "../support/stored.js";

/** A swing that is called off dies away in this share of `time`, too soon to pass its goal. */
const COAST = 0.125;
/** A target has gone its new way if its travel is off that by less than this share of the turn. */
const AHEAD = 0.125;

/** Seconds into the frame: when the delay ends, and when the swing is on. */
const on = { idleFrom: 0.5, from: 0.5, to: 0.5 };

/** One angle of the arm, on its way to a goal. */
class Swing {
  static readonly stored: StoredNames = { goal: "Goal", speed: "Speed" };

  goal = 0;
  speed = 0;

  /** The angle after a frame in which the goal moved by `step`. It coasts but for the part of the frame in `on`. */
  advance(angle: number, step: number, dt: number, time: number): number {
    const { from, to } = on;
    const start = from > on.idleFrom ? this.coast(angle, from - on.idleFrom, time) : angle;
    const moved = (step * (to - from)) / dt;
    const goal = this.goal - (step * (dt - to)) / dt;
    const sprung = spring(start - goal + moved, this.speed, moved, to - from, time);
    this.speed = time > 0 ? sprung.velocity : 0;
    return to < dt ? this.coast(goal + sprung.error, dt - to, time) : goal + sprung.error;
  }

  coast(angle: number, span: number, time: number): number {
    const { speed } = this;
    this.speed = span > 0 ? speed * Math.exp(-span / (time * COAST)) : 0;
    return span > 0 ? angle + (speed - this.speed) * time * COAST : angle;
  }
}

/** Narrows `on` to the part of the frame in which a gap that goes steadily from `first` to `last` is within `maxAngle`. */
function keepWithin(maxAngle: number, first: number, last: number, dt: number): void {
  const wasWide = Math.abs(wrapDegrees(first)) > maxAngle;
  const isWide = Math.abs(wrapDegrees(last)) > maxAngle;
  const edge = Math.sign(last - first) * maxAngle;
  if (wasWide && isWide) on.to = 0;
  else if (isWide) on.to = Math.min((dt * (edge - wrapDegrees(first))) / (last - first), dt);
  else if (wasWide) on.from = Math.max(dt - (dt * (edge + wrapDegrees(last))) / (last - first), on.from);
}

export const recenter: NodeDefinition = defineNode({
  type: "Recenter",
  description: "Swings the arm behind the target once the player has stopped looking around.",

  fields: {
    delay: field.number("How long the player must leave the camera alone.", { default: 1.5, min: 0, unit: "s" }),
    time: field.number("How long the arm trails its goal.", { default: 1, min: 0, unit: "s" }),
    toward: field.choice(
      "Whether to look the way that the target faces, or moves, or at the arm's own `yaw`.",
      ["heading", "travel", "rest"],
      {
        default: "heading",
      },
    ),
    yaw: field.number("A turn to the right of that direction.", { default: 0, unit: "°" }),
    pitch: field.number("The arm's pitch to return to. By default, pitch is left alone.", { unit: "°" }),
    minSpeed: field.number("It waits while the target is slower than this.", { default: 0.5, min: 0, unit: "m/s" }),
    maxAngle: field.number("It waits while the target moves and the swing is wider, as in a run toward the camera.", {
      default: 150,
      min: 0,
      max: 180,
      unit: "°",
    }),
  },

  stored: { yaw: "Yaw", pitch: "Pitch", direction: "Direction", turn: "Turn", hasGoal: "HasGoal" },
  start: () => ({ yaw: new Swing(), pitch: new Swing(), direction: 0, turn: 0, hasGoal: false }),

  steer(arm, fields, { target, dt, idleTime, handedness, hasWholeFrames }, state) {
    const { yaw, pitch } = arm;
    const { time } = fields;
    const shape = arm.shape as ArmShape;
    const isTravel = fields.toward === "travel";
    const travel = yawOf(target.velocity, handedness, target.heading);
    const direction = isTravel ? travel : target.heading;

    // Aiming gives the goal in the arm's own space, within its limits. The turn at the end undoes it.
    if (fields.toward === "rest") arm.turn(shape.yaw + fields.yaw - yaw, 0);
    else arm.aim(direction + fields.yaw, arm.worldPitch);
    const nearest = yaw + wrapDegrees(arm.yaw - yaw);
    const isInReach = nearest >= (shape.minYaw ?? -Infinity) && nearest <= (shape.maxYaw ?? Infinity);
    const yawGoal = isInReach ? nearest : arm.yaw;
    const pitchGoal = clamp(fields.pitch ?? pitch, shape.minPitch ?? -Infinity, shape.maxPitch ?? Infinity);

    // A heading turns steadily through the frame, but a velocity holds for all of it.
    const held = isTravel ? direction - state.direction : 0;
    const turned = state.hasGoal ? wrapDegrees(yawGoal - state.yaw.goal - held) : 0;
    // So does a heading that snaps round, if the target has gone that way for the whole frame.
    const hasSnapped =
      isSnap(Math.abs(turned) - state.turn, dt) && Math.abs(wrapDegrees(travel - direction)) < AHEAD * Math.abs(turned);
    const yawStep = hasSnapped && !hasWholeFrames ? 0 : turned;
    state.turn = Math.abs(yawStep);
    const pitchStep = state.hasGoal ? pitchGoal - state.pitch.goal : 0;
    state.yaw.goal = yawGoal;
    state.pitch.goal = pitchGoal;
    state.direction = direction;
    state.hasGoal = true;

    const span = Math.min(idleTime - fields.delay, dt);
    const gap = yawGoal - yaw;
    const firstGap = hasWholeFrames ? gap : gap - yawStep;
    on.idleFrom = on.from = dt - span;
    on.to = dt;
    if (target.speed > 0) keepWithin(fields.maxAngle, firstGap, hasWholeFrames ? gap : gap - state.yaw.speed * dt, dt);
    // A goal that has gone on round the back is still to be followed on the side where it was.
    if (on.to < dt && isInReach) state.yaw.goal += wrapDegrees(firstGap) - firstGap;
    const isOn = on.to > on.from && target.speed >= fields.minSpeed;
    let newYaw = yaw;
    let newPitch = pitch;
    if (dt > 0 || idleTime === 0) {
      newYaw = isOn ? state.yaw.advance(yaw, yawStep, dt, time) : state.yaw.coast(yaw, span, time);
      newPitch =
        isOn && fields.pitch !== undefined
          ? state.pitch.advance(pitch, pitchStep, dt, time)
          : state.pitch.coast(pitch, span, time);
    }
    arm.turn(newYaw - arm.yaw, newPitch - arm.pitch);
  },
});
