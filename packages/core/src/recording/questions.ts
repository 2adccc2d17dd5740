import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

/** A question's digest is a length in millimetres, which goes round after this many. */
const PERIOD = 2 ** 15;

/** One number for a query's ends and radius. Moving any of them by a few millimetres changes it. */
export function digestOf(from: Vector3, to: Vector3, radius: number): number {
  const sum = from.x + 1.31 * from.y + 1.73 * from.z + 2.17 * to.x + 0.83 * to.y + 1.13 * to.z + 2.71 * radius;
  return Math.round(sum * 1000) & (PERIOD - 1);
}

/** Digests may differ by one, as JavaScript engines round sines differently. */
export function isSameQuestion(digest: number, other: number): boolean {
  return ((digest - other + 1) & (PERIOD - 1)) <= 2;
}
