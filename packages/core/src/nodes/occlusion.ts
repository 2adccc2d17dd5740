import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { ArmSweep } from "../collision/armSweep.js";
import { EDGE_MARGIN, SKIN } from "../collision/clearing.js";
import { PushRelease } from "../collision/pushRelease.js";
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
    feelerYaw: field.number("How far to each side it feels for walls, to ease in before they arrive. 0 is off.", {
      default: 0,
      min: 0,
      max: 90,
      unit: "°",
    }),
    feelerPitch: field.number("How far up and down it feels. 0 is off.", { default: 0, min: 0, max: 90, unit: "°" }),
    feelerTime: field.number("How long it takes to ease in for what the feelers find.", {
      default: 0.2,
      min: 0,
      unit: "s",
    }),
    poleTime: field.number("How long a pole up to 0.4 m wide may cross the arm before it pulls in.", {
      default: 0,
      min: 0,
      unit: "s",
    }),
  },

  start: () => ({ sweep: new ArmSweep(), release: new PushRelease() }),

  update(pose, fields, frame, { sweep, release }) {
    const { shared, arm } = frame as Frame;
    pose._isAnchored = true;
    pose._guardWeight = 1;
    pose._guardRadius = fields.radius;
    const { recoveryTime } = fields;
    if (recoveryTime === undefined) pose._recoveryTime = shared.recoveryTime;
    else pose._recoveryTime = recoveryTime;
    pose._poleTime = fields.poleTime;
    if (!shared.probe.require()) return sweep.reset();

    const { armLeg } = sweep;
    if (arm.resumeLength >= 0 && arm.length > 0) {
      const wanted = Vector3.Distance(pose.position, pose.pivot.addToRef(pose._shoulder, shoulderPoint));
      // Where a node after the arm has moved the camera, the zoom has not shortened this leg in proportion.
      const isMoved = armLeg.isShort && Math.abs(wanted - pose._armLength) > SKIN;
      const most = isMoved ? armLeg.length * shared.zoom : wanted;
      armLeg.resume(Math.min(wanted * Math.min(arm.resumeLength / arm.length, 1), most), wanted);
    }
    sweep.radius = Math.max(pose._guardRadius, pose._nearPlaneRadius(shared.aspectRatio) + EDGE_MARGIN);
    sweep.feelerYaw = fields.feelerYaw;
    sweep.feelerPitch = fields.feelerPitch;
    sweep.feelerTime = fields.feelerTime;
    sweep.clear(pose, shared);
    release.update(pose, sweep.clearing.center, shared);
    sweep.sweep(pose, shared);
    pose._isHeldIn ||= sweep.isShort || !sweep.clearing.center.equals(pose.focus);
    if (armLeg.isShort) pose._actualLength *= armLeg.length / armLeg.wanted;
    arm.isBlocked ||= armLeg.isBlocked;
  },
});
