import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

/** `copyFrom` in one small step. A frame copies some forty vectors of poses, too many for V8 to inline Babylon's two. */
export function copy(to: Vector3, from: Vector3): void {
  to._x = from._x;
  to._y = from._y;
  to._z = from._z;
  to._isDirty = true;
}
