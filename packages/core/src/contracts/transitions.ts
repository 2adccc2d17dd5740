import type { CurvePoints } from "../maths/curve.js";

export const BLEND_TYPES = ["Cut", "Linear", "EaseIn", "EaseOut", "EaseInOut", "Curve", "Inertial"] as const;

/** How one rig gives way to another. */
export interface BlendOptions {
  type?: (typeof BLEND_TYPES)[number];
  duration?: number;
  exponent?: number;
  curve?: CurvePoints;
  path?: "orbit" | "straight" | "around";
  freeze?: boolean;
}

export const ORIENTATION_WORDS = ["auto", "keep", "reset", "aimPoint"] as const;

/** How the arm of a rig that starts afresh is aimed. */
export type Orientation = (typeof ORIENTATION_WORDS)[number] | { heading: string } | { lookAt: string };

/** What a call that changes the rig may say about the change. */
export interface TransitionOptions {
  blend?: BlendOptions;
  orientation?: Orientation;
  /** The new rig carries on from the old one, with its lag, recovery, direction and zoom. */
  merge?: boolean;
}
