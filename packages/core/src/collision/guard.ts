import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Pose } from "../contracts/pose.js";
import { clamp } from "../maths/scalars.js";
import type { StoredNames } from "../support/stored.js";
import { ArmSweep } from "./armSweep.js";
import { EDGE_MARGIN } from "./clearing.js";
import { stayWithMembers } from "./groupSweep.js";
import type { SweepFrame } from "./probe.js";

const position = new Vector3();
const pivot = new Vector3();
const push = new Vector3();

export const storedGuard: StoredNames = { sweep: "Sweep", armShare: "ArmShare" };

/** Keeps the final pose out of walls, whatever blending and the later layers did after `Occlusion`. */
export class Guard {
  readonly sweep: ArmSweep = new ArmSweep();
  /** The share of the way from the pivot to the camera that was let through. */
  armShare = 1;

  /** `isBent` says that inertia has added an offset to the pose. */
  apply(pose: Pose, frame: SweepFrame, isCut: boolean, isBent: boolean): void {
    const { sweep } = this;
    const { lagLeg, armLeg } = sweep;
    const weight = pose._walls.weight;
    this.armShare = 1;
    if (isCut) sweep.reset();
    if (weight === 0 || !frame.probe.queries) return sweep.reset();

    const planeRadius = pose._nearPlaneRadius(frame);
    const needed = planeRadius + EDGE_MARGIN;
    // The pose is still where `Occlusion` found it clear, so there is nothing to ask.
    if (needed <= pose._walls.clearRadius && pose.position.equals(pose._walls.clearCenter) && !sweep.isShort) {
      const lag = pose._arm.trail.length();
      const arm = Vector3.Distance(pose.position, pose.pivot);
      sweep.reset();
      lagLeg.resume(lag, lag);
      return armLeg.resume(arm, arm);
    }
    // An inertial blend adds an offset that was measured at the full arm. If a wall has since pulled the camera in, that
    // offset points past the subject. Marking the legs as blocked makes them ease out to it, and not jump.
    if (isBent && pose._walls.isHeldIn && armLeg.wanted > 0) lagLeg.isBlocked = armLeg.isBlocked = true;
    armLeg.isEased = pose._walls.isHeldIn && !isBent;

    position.copyFrom(pose.position);
    pivot.copyFrom(pose.pivot);
    pose._arm.shoulder.setAll(0);
    sweep.radius = Math.max(pose._walls.radius, needed);
    if (pose._walls.isGroup && !frame.hasFirstWallRules) {
      lagLeg.reset();
      stayWithMembers(sweep, armLeg, pose, frame);
    } else {
      sweep.clear(pose, frame);
      aimAtPivot(pose, sweep.clearing.center);
      sweep.sweep(pose, frame);
    }
    // In a gap too narrow for the near plane, the only way out of the walls is to bring the plane closer.
    const room = pose._walls.clearRadius;
    if (room < needed && pose.orthoHeight === 0)
      pose.near *= Math.min(Math.max(room - EDGE_MARGIN, room / 2) / planeRadius, 1);
    if (armLeg.isShort) this.armShare -= weight * (1 - armLeg.length / armLeg.wanted);
    if (weight < 1) {
      Vector3.LerpToRef(position, pose.position, weight, pose.position);
      Vector3.LerpToRef(pivot, pose.pivot, weight, pose.pivot);
    }
  }
}

/** Leads the first leg from the pushed-out sphere to the pivot, but not back into the wall that pushed it. */
function aimAtPivot({ pivot, focus, _arm: { trail: way } }: Pose, center: Vector3): void {
  pivot.subtractToRef(center, way);
  const pushed = center.subtractToRef(focus, push).lengthSquared();
  if (pushed > 0) way.addInPlace(push.scaleInPlace(clamp(-Vector3.Dot(way, push) / pushed, 0, 1)));
}
