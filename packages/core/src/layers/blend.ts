import type { CurvePoints } from "../fields/curve.js";
import { field, type FieldValues } from "../fields/field.js";
import { clamp, TIME_TOLERANCE } from "../maths/scalars.js";

const BLEND_TYPES = ["Cut", "Linear", "EaseIn", "EaseOut", "EaseInOut", "Curve", "Inertial"] as const;

/** How one rig gives way to another. */
export interface BlendOptions {
  type?: (typeof BLEND_TYPES)[number];
  duration?: number;
  exponent?: number;
  curve?: CurvePoints;
  path?: "orbit" | "straight";
  freeze?: boolean;
}

export const blendFields = {
  type: field.choice("How the new rig's weight rises.", BLEND_TYPES, { default: "EaseInOut" }),
  duration: field.number("How long it takes.", { default: 0.5, min: 0, unit: "s", literal: true }),
  exponent: field.number("How strong the easing is.", { default: 2, min: 0.01, max: 100, literal: true }),
  curve: field.curve("For type Curve: the weight over the share of the duration, from [0, 0] to [1, 1].", {
    literal: true,
  }),
  path: field.choice("Swings round the subject, or goes in a line.", ["orbit", "straight"], { default: "orbit" }),
  freeze: field.boolean("Holds the outgoing picture still.", { default: false, literal: true }),
};

export type Blend = FieldValues<typeof blendFields>;

export const DEFAULT_BLEND: Blend = Object.freeze({
  type: "EaseInOut",
  duration: 0.5,
  exponent: 2,
  curve: undefined,
  path: "orbit",
  freeze: false,
});

export const CUT: Blend = Object.freeze({
  type: "Cut",
  duration: 0,
  exponent: 2,
  curve: undefined,
  path: "orbit",
  freeze: false,
});

export function isCut(blend: Blend): boolean {
  return blend.type === "Cut" || blend.duration === 0;
}

function ease({ type, exponent, curve }: Blend, t: number): number {
  if (type === "Linear") return t;
  if (type === "EaseIn") return t ** exponent;
  if (type === "EaseOut") return 1 - (1 - t) ** exponent;
  if (type === "Curve" && curve) return clamp(curve.at(t), 0, 1);
  return t < 0.5 ? (2 * t) ** exponent / 2 : 1 - (2 - 2 * t) ** exponent / 2;
}

/** A blend under way: `amount` rises from 0 to 1. */
export class Fade {
  blend: Blend = CUT;
  time = 0;
  amount = 1;

  get isDone(): boolean {
    return isCut(this.blend) || this.time >= this.blend.duration - TIME_TOLERANCE;
  }

  /** Starts at the moment where the blend's curve is at `amount`. */
  start(blend: Blend, amount = 0): void {
    let early = 0;
    let late = amount > 0 ? 1 : 0;
    while (late - early > 1e-14) {
      const middle = (early + late) / 2;
      if (ease(blend, middle) < amount) early = middle;
      else late = middle;
    }
    this.blend = blend;
    this.time = amount < 1 ? late * blend.duration : blend.duration;
    this.amount = this.isDone ? 1 : amount;
  }

  advance(dt: number): void {
    if (dt === 0) return;
    this.time += dt;
    this.amount = this.isDone ? 1 : ease(this.blend, this.time / this.blend.duration);
  }

  finish(): void {
    this.time = this.blend.duration;
    this.amount = 1;
  }
}
