import type { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { type Handedness, unrotateToRef } from "./space.js";

/** Something that carries a shape. Its own coordinates are `[right, up, forward]`; with none, they are the scene's. */
export interface Anchor {
  readonly position: Vector3;
  readonly rotation: Quaternion;
}

export function toAnchor(point: Vector3, anchor: Anchor | undefined, handedness: Handedness): Vector3 {
  if (anchor) unrotateToRef(point.subtractInPlace(anchor.position), anchor.rotation, point).x *= handedness;
  return point;
}

export function fromAnchor(point: Vector3, anchor: Anchor | undefined, handedness: Handedness): Vector3 {
  if (!anchor) return point;
  point.x *= handedness;
  return point.applyRotationQuaternionInPlace(anchor.rotation).addInPlace(anchor.position);
}
