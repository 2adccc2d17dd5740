import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { ArmSweep } from "../collision/armSweep.js";
import { field } from "../fields/field.js";
import { defineNode } from "../rig/defineNode.js";
import type { Frame } from "../rig/frame.js";

const shoulderPoint = new Vector3();

export const occlusion = defineNode({
  type: "Occlusion",
  description: "Pulls the camera in so that no body is between it and the subject, and eases it back out.",

  fields: {
    radius: field.number("The room kept round the camera.", { default: 0.25, min: 0, unit: "m" }),
    recoveryTime: field.number("How long it takes to ease back. By default, the system's.", { min: 0, unit: "s" }),
  },

  start: () => new ArmSweep(),

  update(pose, fields, frame, sweep) {
    const { shared, arm } = frame as Frame;
    pose._isAnchored = true;
    pose._guardWeight = 1;
    pose._guardRadius = fields.radius;
    pose._recoveryTime = sweep.recoveryTime = fields.recoveryTime ?? shared.recoveryTime;
    if (!shared.probe.require()) return sweep.reset();

    const { placed } = arm;
    const { armLeg } = sweep;
    if (arm.resumeLength >= 0 && placed.length > 0) {
      const wanted = Vector3.Distance(pose.position, pose.pivot.addToRef(pose._shoulder, shoulderPoint));
      armLeg.resume(wanted * Math.min(arm.resumeLength / placed.length, 1), wanted);
    }
    sweep.radius = Math.max(pose._guardRadius, pose._nearPlaneRadius(shared.aspectRatio));
    sweep.clear(pose, shared);
    sweep.sweep(pose, shared);
    if (armLeg.isShort) placed.actualLength *= armLeg.length / armLeg.wanted;
    arm.isBlocked ||= armLeg.isBlocked;
  },
});
