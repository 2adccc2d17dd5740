import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Pose } from "../rig/pose.js";
import type { Shared } from "../rig/shared.js";
import { ArmSweep } from "./armSweep.js";
import { EDGE_MARGIN } from "./clearing.js";

const position = new Vector3();
const pivot = new Vector3();

/** Keeps the final pose out of walls, whatever blending and the later layers did after `Occlusion`. */
export class Guard {
  readonly sweep: ArmSweep = new ArmSweep();
  /** The share of the way from the pivot to the camera that was let through. */
  armShare = 1;

  apply(pose: Pose, shared: Shared, isCut: boolean): void {
    const { sweep } = this;
    const { armLeg } = sweep;
    const weight = pose._guardWeight;
    this.armShare = 1;
    if (isCut) sweep.reset();
    if (weight === 0 || !shared.probe.queries) return sweep.reset();

    const planeRadius = pose._nearPlaneRadius(shared.aspectRatio);
    const needed = planeRadius + EDGE_MARGIN;
    if (needed <= pose._clearRadius && pose.position.equals(pose._clearCenter) && !sweep.isShort) {
      const length = Vector3.Distance(pose.position, pose.pivot);
      sweep.reset();
      return armLeg.resume(length, length);
    }

    position.copyFrom(pose.position);
    pivot.copyFrom(pose.pivot);
    pose._shoulder.setAll(0);
    sweep.radius = Math.max(pose._guardRadius, needed);
    sweep.clear(pose, shared);
    sweep.sweep(pose, shared);
    // In a gap too narrow for the near plane, the only way out of the walls is to bring the plane closer.
    const room = pose._clearRadius;
    if (room < needed && pose.orthoHeight === 0)
      pose.near *= Math.min(Math.max(room - EDGE_MARGIN, room / 2) / planeRadius, 1);
    if (armLeg.isShort) this.armShare -= weight * (1 - armLeg.length / armLeg.wanted);
    if (weight < 1) {
      Vector3.LerpToRef(position, pose.position, weight, pose.position);
      Vector3.LerpToRef(pivot, pose.pivot, weight, pose.pivot);
    }
  }
}
