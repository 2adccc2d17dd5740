import { spring } from "../../maths/dampers.js";
import type { StoredNames } from "../../support/stored.js";

export const storedEased: StoredNames = { value: "Value", speed: "Speed" };

/** A number on a spring, which comes to a complete rest. */
export class Eased {
  value = 0;
  speed = 0;

  follow(goal: number, dt: number, time: number): number {
    if (this.value === goal && this.speed === 0) return goal;
    const { error, velocity } = spring(this.value - goal, this.speed, 0, dt, time);
    const isAtRest = Math.abs(error) < 1e-3 && Math.abs(velocity) < 1e-2;
    this.speed = isAtRest ? 0 : velocity;
    return (this.value = isAtRest ? goal : goal + error);
  }
}
