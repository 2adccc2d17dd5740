import type { Vector2, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { RADIANS } from "./scalars.js";

/** Just short of a right angle, in radians. */
const WIDEST = 1.56;

function slopeToFit(across: number, depth: number, radius: number): number {
  const spread = Math.asin(Math.min(radius / (Math.sqrt(across * across + depth * depth) || 1), 1));
  return Math.tan(Math.min(Math.atan2(Math.abs(across), depth) + spread, WIDEST));
}

/** The vertical fov that brings a sphere, in the camera's axes, inside a zone about the view's centre. */
export function fovToFit({ x, y, z }: Vector3, radius: number, zone: Vector2, aspectRatio: number): number {
  const slope = Math.max(slopeToFit(x, z, radius) / (zone.x * aspectRatio), slopeToFit(y, z, radius) / zone.y);
  return (2 * Math.atan(slope)) / RADIANS;
}

/** The depth at which a sphere, `across` from the view's axis, touches a side of the view that has this slope. */
export function depthToFit(across: number, radius: number, slope: number): number {
  return (Math.abs(across) + radius * Math.sqrt(1 + slope * slope)) / slope;
}
