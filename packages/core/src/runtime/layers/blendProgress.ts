import { type Blend, CUT } from "../../asset/blend.js";
import { clamp, TIME_TOLERANCE } from "../../maths/scalars.js";
import type { StoredNames } from "../../support/stored.js";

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

export const storedBlendProgress: StoredNames = { blend: ["Blend", "data"], time: "Time", amount: "Amount" };

/** A blend under way: `amount` rises from 0 to 1. */
export class BlendProgress {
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
