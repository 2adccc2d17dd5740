import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Direction } from "../../contracts/arm.js";
import { mixPoses } from "../../contracts/mixPoses.js";
import { Pose } from "../../contracts/pose.js";
import { Angles } from "../../maths/angles.js";
import type { Move } from "../../maths/move.js";
import { wrapDegrees } from "../../maths/scalars.js";
import type { Handedness } from "../../maths/space.js";
import { between } from "../between.js";
import type { RigInstance } from "../rigs/rigInstance.js";
import type { RigOwner } from "../rigs/rigOwner.js";
import type { BlendProgress } from "./blendProgress.js";
import type { Detour } from "./detour.js";

const moved = new Pose();
const start = new Vector3();
const turned = new Angles();
const rotation = new Quaternion();

/** How a rig comes in over the older ones. @sealed */
interface Incoming {
  readonly angles: Angles;
  readonly progress: BlendProgress;
  readonly isOrbit: boolean;
  readonly detour: Detour | undefined;
}

/** A rig's pose in the viewer's coordinates. It is good until the next call. */
export function inView({ rig }: { rig: RigInstance }, viewer: RigOwner | undefined): Pose {
  const move = between(rig.context, viewer);
  return move ? moved.copyFrom(rig.pose)._move(move) : rig.pose;
}

/** Mixes a rig's `result` into the picture of the older ones. */
export function blendIn(
  { angles, progress, isOrbit, detour }: Incoming,
  pose: Pose,
  poseAngles: Angles,
  result: Pose,
  handedness: Handedness,
): void {
  start.copyFrom(pose.position);
  mixPoses(pose, poseAngles, result, angles, progress.amount, isOrbit, handedness);
  if (!detour) return;
  // The pivot goes straight through the wall, so the guard must not keep the camera in sight of it.
  pose._walls.memberCount = 0;
  pose.keepInSight(detour.pointAt(start, result.position, progress.amount, pose.position));
}

/** Takes a direction into other coordinates. */
export function turnDirection(direction: Direction, move: Move, handedness: Handedness): void {
  turned.yaw = direction.yaw;
  turned.pitch = direction.pitch;
  turned.roll = 0;
  if (move.rotation.x === 0 && move.rotation.z === 0) turned.yaw += move.yaw;
  else turned.read(move.turn(turned.toQuaternion(handedness, rotation)), handedness);
  direction.yaw = wrapDegrees(turned.yaw);
  direction.pitch = turned.pitch;
}
