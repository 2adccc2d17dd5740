import { type Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";

// An arc is a turn written as a vector: it points along the axis, and is as long as the angle, in radians.

/** The shortest arc from one unit vector to another. Between opposites, it goes about what is left of `axis`. */
export function arcToRef(from: Vector3, to: Vector3, axis: Vector3, result: Vector3): Vector3 {
  const sine = Vector3.CrossToRef(from, to, result).length();
  const angle = Math.atan2(sine, Vector3.Dot(from, to));
  if (sine < 1e-9 && angle > 1) from.scaleToRef(-Vector3.Dot(axis, from), result).addInPlace(axis);
  return result.scaleInPlace(angle / (result.length() || 1));
}

export function rotationOfArc(arc: Vector3, result: Quaternion): Quaternion {
  const angle = arc.length();
  const scale = angle > 0 ? Math.sin(angle / 2) / angle : 0;
  return result.set(arc.x * scale, arc.y * scale, arc.z * scale, Math.cos(angle / 2));
}
