import type { StoredNames } from "../support/stored.js";
import type { SweepFrame } from "./probe.js";

/** A limit that moves faster than this, in metres a second, has jumped: a wall came or went. */
const JUMP_SPEED = 20;
const SETTLED = 1e-4;

/** How long a leg wants to be in this frame, and how far walls let it go. One reused object, as V8 boxes number arguments. @sealed */
export interface Reach {
  wanted: number;
  limit: number;
  recoveryTime: number;
}

export const storedLeg: StoredNames = {
  length: "Length",
  wanted: "Wanted",
  isBlocked: "IsBlocked",
  isEased: "IsEased",
  limit: "Limit",
};

/** The length of one leg of a sweep: pulled in at once, and eased back out. */
export class Leg {
  length = 0;
  wanted = 0;
  isBlocked = false;
  /**
   * For the guard, while the rig's own `Occlusion` is easing the arm out. The leg then follows that growth from the very
   * frame in which its way clears, and adds no second easing to it.
   */
  isEased = false;
  private limit = 0;

  get isShort(): boolean {
    return this.length < this.wanted;
  }

  reset(): void {
    this.length = this.wanted = this.limit = 0;
    this.isBlocked = false;
  }

  /** Goes on from a length of the caller's. */
  resume(length: number, wanted: number): void {
    this.length = length;
    this.wanted = wanted;
    this.isBlocked = false;
  }

  update({ wanted, limit, recoveryTime }: Reach, { wallDt: dt }: SweepFrame): void {
    const isBlocked = limit < wanted;
    let length = this.length;
    // A free leg grows with the wanted length at once, and a recovering one in proportion.
    const isFree = !this.isBlocked || (this.isEased && !isBlocked);
    if (isFree && wanted > this.wanted) length = this.isShort ? (length * wanted) / this.wanted : wanted;
    if (length < limit) {
      // `glide` is how far a wall that is in the way has drawn back in this frame, which the leg trails smoothly.
      const step = limit - this.limit;
      const glide = isBlocked && this.isBlocked && Math.abs(step) < JUMP_SPEED * dt ? step : 0;
      // As `trail`, written out: a call here would make an object of each number.
      const closed = recoveryTime > 0 ? -Math.expm1(-dt / recoveryTime) : 1;
      length =
        limit + (length - limit + glide) * (1 - closed) - (glide === 0 ? 0 : (glide * closed * recoveryTime) / dt);
    }
    this.length = length > limit - SETTLED ? limit : Math.max(length, 0);
    this.wanted = wanted;
    this.limit = limit;
    this.isBlocked = isBlocked;
  }
}
