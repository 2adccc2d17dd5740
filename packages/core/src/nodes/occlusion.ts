import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { ArmSweep } from "../collision/armSweep.js";
import { EDGE_MARGIN, SKIN } from "../collision/clearing.js";
import { showMembers, stayWithMembers } from "../collision/groupSweep.js";
import { Neck } from "../collision/neck.js";
import { PushRelease } from "../collision/pushRelease.js";
import { defineNode, type NodeDefinition } from "../contracts/defineNode.js";
import { field } from "../contracts/field.js";
import type { RigScope } from "../runtime/rigs/rigScope.js";

const shoulderPoint = new Vector3();

export const occlusion: NodeDefinition = defineNode({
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

  stored: { sweep: "Sweep", release: "Release", neck: "Neck" },
  start: () => ({ sweep: new ArmSweep(), release: new PushRelease(), neck: new Neck() }),

  update(pose, fields, scope, { sweep, release, neck }) {
    const { frame, arm } = scope as RigScope;
    pose.holdPivot();
    pose._walls.weight = 1;
    pose._walls.radius = fields.radius;
    const { recoveryTime } = fields;
    if (recoveryTime === undefined) pose._walls.recoveryTime = frame.recoveryTime;
    else pose._walls.recoveryTime = recoveryTime;
    pose._walls.poleTime = fields.poleTime;
    if (!frame.probe.require()) return sweep.reset();

    const { armLeg } = sweep;
    if (arm.resumeLength >= 0 && arm.length > 0) {
      const wanted = Vector3.Distance(pose.position, pose.pivot.addToRef(pose._arm.shoulder, shoulderPoint));
      // Where a node after the arm has moved the camera, the zoom has not shortened this leg in proportion.
      const isMoved = armLeg.isShort && Math.abs(wanted - pose._arm.length) > SKIN;
      const most = isMoved ? armLeg.length * arm.resumeZoom : wanted;
      armLeg.resume(Math.min(wanted * Math.min(arm.resumeLength / arm.length, 1), most), wanted);
    }
    sweep.radius = Math.max(pose._walls.radius, pose._nearPlaneRadius(frame) + EDGE_MARGIN);
    sweep.feelerYaw = fields.feelerYaw;
    sweep.feelerPitch = fields.feelerPitch;
    sweep.feelerTime = fields.feelerTime;
    if (pose._walls.isGroup && !frame.hasFirstWallRules) {
      sweep.lagLeg.reset();
      showMembers(sweep, pose, frame);
      stayWithMembers(sweep, sweep.shoulderLeg, pose, frame);
    } else {
      neck.sweep(pose, frame);
      sweep.clear(pose, frame);
      release.update(pose, sweep.clearing.center, frame);
      sweep.sweep(pose, frame, arm.plan?.dodge);
      pose._walls.isHeldIn ||= sweep.isShort || !sweep.clearing.center.equals(pose.focus);
    }
    if (armLeg.isShort) pose._arm.actualLength *= armLeg.length / armLeg.wanted;
    arm.isBlocked ||= armLeg.isBlocked;
  },
});
