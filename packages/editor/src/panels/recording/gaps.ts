import type { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";

/** What Compare looks at of a frame's pose. */
export interface View {
  readonly position: Vector3;
  readonly rotation: Quaternion;
  readonly fov: number;
  /** 0 for perspective. */
  readonly orthoHeight: number;
}

/** How two views differ, in metres and degrees. */
export interface Gap {
  readonly distance: number;
  /** The turn from one to the other, roll included. */
  readonly angle: number;
  readonly fov: number;
  readonly orthoHeight: number;
}

/** To weigh angles against distances: at the end of a 4 m arm, a metre is about this many degrees. */
const DEGREES_PER_METRE = 15;

export function gapBetween(a: View, b: View): Gap {
  const { x, y, z, w } = a.rotation.conjugate().multiply(b.rotation);
  return {
    distance: a.position.subtract(b.position).length(),
    angle: (2 * Math.atan2(Math.hypot(x, y, z), Math.abs(w)) * 180) / Math.PI,
    fov: a.orthoHeight > 0 && b.orthoHeight > 0 ? 0 : Math.abs(a.fov - b.fov),
    orthoHeight: Math.abs(a.orthoHeight - b.orthoHeight),
  };
}

/** One number for all of a gap, in metres. */
export function sizeOf({ distance, angle, fov, orthoHeight }: Gap): number {
  return distance + orthoHeight + (angle + fov) / DEGREES_PER_METRE;
}

/** Names what differs, largest first. */
export function describeGap({ distance, angle, fov, orthoHeight }: Gap): string[] {
  const parts = [
    { size: distance, text: `${distance.toFixed(3)} m` },
    { size: angle / DEGREES_PER_METRE, text: `${angle.toFixed(1)}° turn` },
    { size: fov / DEGREES_PER_METRE, text: `${fov.toFixed(1)}° fov` },
    { size: orthoHeight, text: `${orthoHeight.toFixed(2)} m of view` },
  ];
  const seen = parts.filter(({ text }) => parseFloat(text) > 0).sort((a, b) => b.size - a.size);
  return (seen.length > 0 ? seen : [parts[0]]).map(({ text }) => text);
}
