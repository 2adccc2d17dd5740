import type { ArmShape } from "../contracts/arm.js";
import { defineNode, type NodeDefinition } from "../contracts/defineNode.js";
import { field } from "../contracts/field.js";
import { spring } from "../maths/dampers.js";
import { clamp, wrapDegrees } from "../maths/scalars.js";
import { yawOf } from "../maths/space.js";
import type { StoredNames } from "../support/stored.js";

/** A swing that is called off dies away in this share of `time`, too soon to pass its goal. */
const COAST = 0.125;

/** One angle of the arm, on its way to a goal. */
class Swing {
  static readonly stored: StoredNames = { goal: "Goal", speed: "Speed" };

  goal = 0;
  speed = 0;

  /** The angle after the last `span` seconds of a frame in which the goal moved by `step`. */
  follow(angle: number, step: number, span: number, dt: number, time: number): number {
    const moved = (step * span) / dt;
    const sprung = spring(angle - this.goal + moved, this.speed, moved, span, time);
    this.speed = time > 0 ? sprung.velocity : 0;
    return this.goal + sprung.error;
  }

  coast(angle: number, span: number, time: number): number {
    const { speed } = this;
    this.speed = span > 0 ? speed * Math.exp(-span / (time * COAST)) : 0;
    return span > 0 ? angle + (speed - this.speed) * time * COAST : angle;
  }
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

  stored: { yaw: "Yaw", pitch: "Pitch", direction: "Direction", hasGoal: "HasGoal" },
  start: () => ({ yaw: new Swing(), pitch: new Swing(), direction: 0, hasGoal: false }),

  steer(arm, fields, { target, dt, idleTime, handedness }, state) {
    const { yaw, pitch } = arm;
    const { time } = fields;
    const shape = arm.shape as ArmShape;
    const isTravel = fields.toward === "travel";
    const direction = isTravel ? yawOf(target.velocity, handedness, target.heading) : target.heading;

    // Aiming gives the goal in the arm's own space, within its limits. The turn at the end undoes it.
    if (fields.toward === "rest") arm.turn(shape.yaw + fields.yaw - yaw, 0);
    else arm.aim(direction + fields.yaw, arm.worldPitch);
    const nearest = yaw + wrapDegrees(arm.yaw - yaw);
    const isInReach = nearest >= (shape.minYaw ?? -Infinity) && nearest <= (shape.maxYaw ?? Infinity);
    const yawGoal = isInReach ? nearest : arm.yaw;
    const pitchGoal = clamp(fields.pitch ?? pitch, shape.minPitch ?? -Infinity, shape.maxPitch ?? Infinity);

    // A heading turns steadily through the frame, but a velocity holds for all of it.
    const held = isTravel ? direction - state.direction : 0;
    const yawStep = state.hasGoal ? wrapDegrees(yawGoal - state.yaw.goal - held) : 0;
    const pitchStep = state.hasGoal ? pitchGoal - state.pitch.goal : 0;
    state.yaw.goal = yawGoal;
    state.pitch.goal = pitchGoal;
    state.direction = direction;
    state.hasGoal = true;

    const span = Math.min(idleTime - fields.delay, dt);
    const isTooWide = target.speed > 0 && Math.abs(wrapDegrees(yawGoal - yaw)) > fields.maxAngle;
    const isOn = span > 0 && target.speed >= fields.minSpeed && !isTooWide;
    let newYaw = yaw;
    let newPitch = pitch;
    if (dt > 0 || idleTime === 0) {
      newYaw = isOn ? state.yaw.follow(yaw, yawStep, span, dt, time) : state.yaw.coast(yaw, span, time);
      newPitch =
        isOn && fields.pitch !== undefined
          ? state.pitch.follow(pitch, pitchStep, span, dt, time)
          : state.pitch.coast(pitch, span, time);
    }
    arm.turn(newYaw - arm.yaw, newPitch - arm.pitch);
  },
});
