import { type Vector2, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { defineNode, type NodeDefinition } from "../contracts/defineNode.js";
import { field } from "../contracts/field.js";
import type { Pose } from "../contracts/pose.js";
import { spring } from "../maths/dampers.js";
import { LeapWatch } from "../maths/handover.js";
import type { Move } from "../maths/move.js";
import { clamp } from "../maths/scalars.js";
import { unrotateToRef } from "../maths/space.js";

const AXES = ["x", "y", "z"] as const;
const lead = new Vector3();
const seen = new Vector3();
const move = new Vector3();

/** A spring that the target tows. */
class Tow {
  readonly error = new Vector3();
  readonly velocity = new Vector3();
  readonly leaps = new LeapWatch();
  isNew = true;

  turnWith(move: Move): void {
    move.vector(this.error);
    move.vector(this.velocity);
  }
}

/** The share of `lead` that the pose can take before its focus leaves a zone about the view's centre. */
function shareInView(pose: Pose, zone: Vector2, aspectRatio: number): number {
  unrotateToRef(pose.focus.subtractToRef(pose.position, seen), pose.rotation, seen);
  unrotateToRef(lead, pose.rotation, move);
  const height = pose.halfHeightAt(seen.z);
  const spread = pose.halfHeightAt(1) - pose.halfHeightAt(0);
  let share = move.z > 0 ? (seen.z - pose.near) / move.z : 1;
  for (let edge = 0; edge < 4; edge++) {
    const axis = AXES[edge >> 1];
    const sign = edge & 1 ? 1 : -1;
    const reach = axis === "x" ? zone.x * aspectRatio : zone.y;
    const used = reach * spread * move.z - sign * move[axis];
    if (used > 0) share = Math.min(share, (reach * height - sign * seen[axis]) / used);
  }
  return clamp(share, 0, 1);
}

export const lookAhead: NodeDefinition = defineNode({
  type: "LookAhead",
  description: "Moves the pose the way that a target is going. A blink to another place gives no lead.",

  fields: {
    target: field.string("The target's name. While there is none, the lead dies away.", { default: "target" }),
    lead: field.perAxis("How far ahead, as a time at the target's speed.", { default: [0.4, 0, 0.4], unit: "s" }),
    space: field.space("The axes that `lead` is given along.", { default: "world" }),
    time: field.number("How long the lead trails a change of speed.", { default: 0.5, min: 0, unit: "s" }),
    maxDistance: field.number("The farthest it may lead.", { min: 0, unit: "m" }),
    hardZone: field.vector2(
      "The part of the view that the lead never pushes the focus out of. For this, put it after the arm and `Lens`.",
      { min: 0 },
    ),
  },

  stored: { error: "Error", velocity: "Velocity", isNew: "IsNew", leaps: "Leaps" },
  start: () => new Tow(),

  update(pose, fields, frame, state) {
    const { error, velocity } = state;
    const { time, maxDistance = Infinity, hardZone } = fields;
    let step = state.isNew ? undefined : frame.findTarget(fields.target)?.step;
    if (step && state.leaps.isLeap(step, frame.dt)) step = undefined;
    state.isNew = false;

    // The velocity is that of a spring towed by the target. Unlike step / dt, it stays even when the steps do not.
    for (let index = 0; index < AXES.length; index++) {
      const axis = AXES[index];
      const sprung = spring(error[axis], velocity[axis], step && frame.dt > 0 ? step[axis] : 0, frame.dt, time);
      error[axis] = sprung.error;
      velocity[axis] = sprung.velocity;
    }

    const axes = frame.axes(fields.space);
    unrotateToRef(velocity, axes, lead).multiplyInPlace(fields.lead).applyRotationQuaternionInPlace(axes);
    const distance = lead.length();
    if (distance > maxDistance) lead.scaleInPlace(maxDistance / distance);
    if (hardZone) lead.scaleInPlace(shareInView(pose, hardZone, frame.aspectRatio));
    // Not a plain move: the lead may reach into a wall, and occlusion must still start from the subject.
    pose.trailTo(lead.addInPlace(pose.position));
  },
});
