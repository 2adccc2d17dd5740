import type { CurvePoints } from "../maths/curve.js";

export const PARAMETER_TYPES = ["number", "boolean", "string", "vector", "curve", "trigger"] as const;

export type ParameterValue = number | boolean | string | readonly [number, number, number] | CurvePoints;

/** A parameter as its asset declares it. */
export interface ParameterInfo {
  readonly type: (typeof PARAMETER_TYPES)[number];
  readonly default: ParameterValue;
  readonly min?: number;
  readonly max?: number;
  /** Smooths changes. */
  readonly time?: number;
  readonly description?: string;
}
