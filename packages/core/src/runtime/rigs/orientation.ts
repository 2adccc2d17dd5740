import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Direction } from "../../contracts/arm.js";
import type { Pose } from "../../contracts/pose.js";
import type { Orientation } from "../../contracts/transitions.js";
import { Angles } from "../../maths/angles.js";
import { wrapDegrees } from "../../maths/scalars.js";
import { forwardToRef, pitchOf, yawOf } from "../../maths/space.js";
import type { RigInstance } from "./rigInstance.js";
import type { RigScope } from "./rigScope.js";

/** What a new rig may take its direction from. @sealed */
export interface Outgoing {
  /** The blended pose, if there has been one. */
  readonly view: Pose | undefined;
  /** The direction of the last arm that had input. */
  readonly steered: Direction | undefined;
  /** The direction of the same rig on the target that it is leaving. */
  readonly predecessor: Direction | undefined;
}

const SIGHT_RANGE = 1000;
const SIGHT_RADIUS = 0.001;
const AIM_ROUNDS = 8;
const AIM_TOLERANCE = 1e-4;

export function aimArm(rig: RigInstance, input: Pose, { yaw, pitch }: Direction): void {
  // Only running the nodes shows how such an arm is turned.
  const space = rig.arm.shape?.space;
  if (!rig.hasPose && (space === "camera" || space === "attached" || rig.choice.asset.hasIndirectArms))
    rig.rehearse(input);
  rig.arm.aim(yaw, pitch);
}

/** Turns the arm about its pivot until the view's centre is on a point. */
function aimAtPoint(rig: RigInstance, input: Pose, point: Vector3): void {
  const { arm, scope } = rig;
  for (let round = 0; round < AIM_ROUNDS; round++) {
    const { position, pivot, rotation } = rig.rehearse(input);
    const wanted = point.subtract(pivot);
    if (wanted.length() < AIM_TOLERANCE || Vector3.Distance(point, position) < AIM_TOLERANCE) return;

    // The place on the line of sight that is as far from the pivot as the point: turning takes the one to the other.
    const forward = forwardToRef(rotation, new Vector3());
    const abreast = position.subtract(pivot);
    abreast.subtractInPlace(forward.scale(Vector3.Dot(abreast, forward)));
    const depth = Math.sqrt(Math.max(wanted.lengthSquared() - abreast.lengthSquared(), 0));
    const seen = abreast.add(forward.scale(depth));
    const yaw = wrapDegrees(yawOf(wanted, scope.handedness, NaN) - yawOf(seen, scope.handedness, arm.worldYaw)) || 0;
    const pitch = pitchOf(wanted) - pitchOf(seen);
    arm.aim(arm.worldYaw + yaw, arm.worldPitch + pitch);
    if (Math.abs(yaw) + Math.abs(pitch) < AIM_TOLERANCE) return;
  }
}

/** What is under the crosshair beyond the subject, or a far point if nothing is. */
function pointInSight({ position, pivot, rotation }: Pose, scope: RigScope): Vector3 {
  const forward = forwardToRef(rotation, new Vector3());
  const from = position.add(forward.scale(Math.max(Vector3.Dot(pivot.subtract(position), forward), 0)));
  const way = forward.scale(SIGHT_RANGE);
  return from.add(way.scale(scope.cast(from, from.add(way), SIGHT_RADIUS)));
}

/** Aims the arm of a rig that starts afresh. With nothing to go by, the arm keeps its own direction. */
export function orientArm(rig: RigInstance, input: Pose, orientation: Orientation, outgoing: Outgoing): void {
  const { arm, scope } = rig;
  const { view, steered, predecessor } = outgoing;
  if (orientation === "auto") {
    const direction = arm.shape?.input ? steered : arm.shape?.space === "world" ? predecessor : undefined;
    if (direction) aimArm(rig, input, direction);
  } else if (typeof orientation === "object") {
    const target = scope.findTarget("heading" in orientation ? orientation.heading : orientation.lookAt);
    if (!target?.isAlive) orientArm(rig, input, "auto", outgoing);
    else if ("heading" in orientation) aimArm(rig, input, { yaw: target.heading, pitch: arm.worldPitch });
    else {
      if (view) aimArm(rig, input, new Angles().read(view.rotation, scope.handedness));
      aimAtPoint(rig, input, target.position);
    }
  } else if (view && orientation !== "reset") {
    aimArm(rig, input, new Angles().read(view.rotation, scope.handedness));
    if (orientation === "aimPoint") aimAtPoint(rig, input, pointInSight(view, scope));
  }
}
