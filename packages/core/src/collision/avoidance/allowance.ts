import type { StoredNames } from "../../support/stored.js";
import { Eased } from "./eased.js";

/** How long a limit is kept after it was last needed, so that a row of pillars does not pump the camera. */
const HOLD = 0.34;
const IN_TIME = 0.08;
const OUT_TIME = 0.3;
/** A need within this of the limit keeps it. */
const NEAR = 0.1;

export const storedAllowance: StoredNames = { eased: "Eased", limit: "Limit", holdLeft: "HoldLeft", whole: "Whole" };

/** How much of a length is let out: drawn in quickly for what is foreseen, held, and let out gently. */
export class Allowance {
  private readonly eased = new Eased();
  private limit = 0;
  private holdLeft = 0;
  private whole = 0;

  /** `shown` is what walls left of the length in the last frame, from which any drawing in goes on. */
  follow(need: number, whole: number, shown: number, dt: number): number {
    const { eased } = this;
    // A length that nothing holds in follows a zoom at once.
    if (eased.value >= this.whole) {
      eased.value = whole;
      if (this.limit >= this.whole) this.limit = whole;
    }
    this.whole = whole;
    const goal = Math.min(need, whole);
    this.holdLeft = goal < whole && goal <= this.limit + NEAR ? HOLD : Math.max(this.holdLeft - dt, 0);
    if (goal < this.limit || this.holdLeft === 0) this.limit = goal;
    if (this.limit < shown && shown < eased.value - 0.01) {
      eased.value = shown;
      eased.speed = Math.min(eased.speed, 0);
    }
    return Math.max(Math.min(eased.follow(this.limit, dt, this.limit < eased.value ? IN_TIME : OUT_TIME), whole), 0);
  }
}
