import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { defineNode } from "../contracts/defineNode.js";
import { field } from "../contracts/field.js";
import { spring } from "../maths/dampers.js";
import { unrotateToRef } from "../maths/space.js";

const AXES = ["x", "y", "z"] as const;
const lead = new Vector3();

export const lookAhead = defineNode({
  type: "LookAhead",
  description: "Moves the pose the way that a target is going.",

  fields: {
    target: field.string("The target's name. While there is none, the lead dies away.", { default: "target" }),
    lead: field.perAxis("How far ahead, as a time at the target's speed.", { default: [0.4, 0, 0.4], unit: "s" }),
    space: field.space("The axes that `lead` is given along.", { default: "world" }),
    time: field.number("How long the lead trails a change of speed.", { default: 0.5, min: 0, unit: "s" }),
    maxDistance: field.number("The farthest it may lead.", { min: 0, unit: "m" }),
  },

  stored: { error: "Error", velocity: "Velocity", isNew: "IsNew" },
  start: () => ({ error: new Vector3(), velocity: new Vector3(), isNew: true }),

  update(pose, fields, frame, state) {
    const { error, velocity } = state;
    const { time, maxDistance = Infinity } = fields;
    const step = state.isNew ? undefined : frame.findTarget(fields.target)?.step;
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
    // Not a plain move: the lead may reach into a wall, and occlusion must still start from the subject.
    pose.trailTo(lead.addInPlace(pose.position));
  },
});
