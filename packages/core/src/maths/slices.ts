import type { Quaternion } from "@babylonjs/core/Maths/math.vector.js";
import { clamp, RADIANS } from "./scalars.js";

// Where a frame has no exact answer, it is solved in slices.

const MAX_SLICES = 32;
/** A turn is a snap if it is over this many degrees, plus what this speed covers in the frame. */
const SNAP = 20;
const SNAP_SPEED = 720;

/** A whole number of slices, with a bound on the cost of a hitch. The spare tenth keeps rounding from adding one. */
export function sliceCount(wanted: number): number {
  return clamp(Math.ceil(wanted - 0.1), 1, MAX_SLICES);
}

/** Whether a turn of this many degrees was made at once, at the frame's start, rather than steadily through it. */
export function isSnap(degrees: number, dt: number): boolean {
  return degrees > SNAP + SNAP_SPEED * dt;
}

/** The degrees between two rotations. */
export function turnBetween(from: Quaternion, to: Quaternion): number {
  return (2 * Math.acos(Math.min(Math.abs(from.dot(to)), 1))) / RADIANS;
}
