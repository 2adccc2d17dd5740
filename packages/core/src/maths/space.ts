import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { RADIANS } from "./scalars.js";

export type Space = "world" | "heading" | "target" | "camera" | "attached";

/** The x that points right when looking along +Z: 1 in a left-handed scene, -1 in a right-handed one. */
export type Handedness = 1 | -1;

/** A direction whose level part is below this share of its length has no yaw worth trusting. */
export const VERTICAL = 1e-4;

/** A place in the world. In a node's state, it moves along when the camera is warped. */
export class WorldPoint extends Vector3 {}

const inverse = new Quaternion();

export function unrotateToRef(vector: Vector3, rotation: Quaternion, result: Vector3): Vector3 {
  return vector.applyRotationQuaternionToRef(rotation.conjugateToRef(inverse), result);
}

export function forwardToRef(rotation: Quaternion, result: Vector3): Vector3 {
  const { x, y, z, w } = rotation;
  result.x = 2 * (x * z + w * y);
  result.y = 2 * (y * z - w * x);
  result.z = 1 - 2 * (x * x + y * y);
  return result;
}

/** The yaw of a direction, or `fallback` if it points straight up, straight down or nowhere. */
export function yawOf(direction: Vector3, handedness: Handedness, fallback: number): number {
  const { x, y, z } = direction;
  const level = x * x + z * z;
  return level > VERTICAL * VERTICAL * y * y + 1e-18 ? Math.atan2(handedness * x, z) / RADIANS : fallback;
}

export function pitchOf(direction: Vector3): number {
  const { x, y, z } = direction;
  return Math.atan2(-y, Math.sqrt(x * x + z * z)) / RADIANS;
}
