// The tour judges by this plain geometry, and never asks Havok or the library.
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

/** A box along the axes. */
export interface Block {
  readonly min: Vector3;
  readonly max: Vector3;
}

const AXES = [Vector3.Right(), Vector3.Up(), Vector3.Forward()];

/** Whether a block meets the bounds of two points, grown by a margin. */
function isNear({ min, max }: Block, a: Vector3, b: Vector3, margin: number): boolean {
  return (
    min.x <= Math.max(a.x, b.x) + margin &&
    max.x >= Math.min(a.x, b.x) - margin &&
    min.z <= Math.max(a.z, b.z) + margin &&
    max.z >= Math.min(a.z, b.z) - margin &&
    min.y <= Math.max(a.y, b.y) + margin &&
    max.y >= Math.min(a.y, b.y) - margin
  );
}

function crosses(block: Block, from: Vector3, to: Vector3): boolean {
  if (!isNear(block, from, to, 0)) return false;
  let [enter, leave] = [0, 1];
  for (const axis of ["x", "y", "z"] as const) {
    const step = to[axis] - from[axis];
    if (step === 0) continue;
    const [a, b] = [(block.min[axis] - from[axis]) / step, (block.max[axis] - from[axis]) / step];
    enter = Math.max(enter, Math.min(a, b));
    leave = Math.min(leave, Math.max(a, b));
  }
  return enter <= leave;
}

/** Whether the line between two points, which may be the same, misses every block. */
export function isClear(blocks: readonly Block[], from: Vector3, to: Vector3 = from): boolean {
  return !blocks.some((block) => crosses(block, from, to));
}

/** Whether the rectangle `center ± right ± up` touches a block: it does unless some axis separates the two. */
export function touches(blocks: readonly Block[], center: Vector3, right: Vector3, up: Vector3): boolean {
  const radius = right.length() + up.length();
  return blocks.some((block) => {
    if (!isNear(block, center, center, radius)) return false;
    const half = block.max.subtract(block.min).scale(0.5);
    const gap = center.subtract(block.min).subtract(half);
    const axes = [right.cross(up), ...AXES.flatMap((axis) => [axis, axis.cross(right), axis.cross(up)])];
    return axes.every((axis) => {
      const ofBlock = Math.abs(axis.x) * half.x + Math.abs(axis.y) * half.y + Math.abs(axis.z) * half.z;
      return Math.abs(axis.dot(gap)) <= ofBlock + Math.abs(axis.dot(right)) + Math.abs(axis.dot(up));
    });
  });
}

export const DEGREES = 180 / Math.PI;

/** The same angle, from -180° to 180°. */
export const wrap = (degrees: number): number => degrees - 360 * Math.round(degrees / 360);

/** In degrees, to the right of +Z. */
export const yawOf = ({ x, z }: Vector3): number => Math.atan2(x, z) * DEGREES;

/** In degrees. Unlike an arc cosine, this is exact for small angles. */
export const angleBetween = (a: Vector3, b: Vector3): number => Math.atan2(a.cross(b).length(), a.dot(b)) * DEGREES;
