import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Angles } from "../maths/angles.js";
import { type Handedness, unrotateToRef } from "../maths/space.js";
import type { Pose } from "./pose.js";

const offset = new Vector3();
const otherOffset = new Vector3();
const angles = new Angles();
const otherAngles = new Angles();

/**
 * Moves a pose part of the way to another. The angles are those of the two rotations, unwrapped so as to say which
 * way round to go. An orbit blends the offset from the pivot as the camera sees it, and so swings round the subject.
 */
export function mixPoses(
  pose: Pose,
  poseAngles: Angles,
  other: Pose,
  towardAngles: Angles,
  amount: number,
  isOrbit: boolean,
  handedness: Handedness,
): void {
  if (isOrbit) {
    unrotateToRef(pose.position.subtractToRef(pose.pivot, offset), pose.rotation, offset);
    unrotateToRef(other.position.subtractToRef(other.pivot, otherOffset), other.rotation, otherOffset);
    Vector3.LerpToRef(offset, otherOffset, amount, offset);
  }
  pose._blendToward(other, amount);
  poseAngles.blendToward(towardAngles, amount);
  poseAngles.toQuaternion(handedness, pose.rotation);
  if (isOrbit) pose.pivot.addToRef(offset.applyRotationQuaternionInPlace(pose.rotation), pose.position);
  else Vector3.LerpToRef(pose.position, other.position, amount, pose.position);
}

/** As `mixPoses`, the short way round. */
export function mixNearPoses(pose: Pose, other: Pose, amount: number, isOrbit: boolean, handedness: Handedness): void {
  angles.read(pose.rotation, handedness);
  otherAngles.copyFrom(angles).follow(other.rotation, handedness);
  mixPoses(pose, angles, other, otherAngles, amount, isOrbit && pose._arm.isPlaced && other._arm.isPlaced, handedness);
}
