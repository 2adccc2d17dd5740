import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { StoredNames } from "../support/stored.js";
import { WorldPoint } from "./space.js";

const expected = new Vector3();

/** Notices when a name comes to stand for another target, and times the change from the one to the other. */
export class Handover {
  static readonly stored: StoredNames = { place: "Place", age: "Age" };

  /** Where the target was last seen. */
  readonly place: Vector3 = new WorldPoint();
  /** Seconds since `age` was last set to 0. */
  age = 1e9;

  /** Takes the target's new place. Returns whether its own step does not account for the move. */
  isSwapped({ position, step }: { position: Vector3; step: Vector3 }): boolean {
    const gap = Vector3.DistanceSquared(this.place.addToRef(step, expected), position);
    this.place.copyFrom(position);
    return gap > 1e-8;
  }

  /** The share of the change that is still to come, for a spring that is let go after `delay`. */
  left(time: number, delay = 0): number {
    if (time <= 0) return 0;
    const phase = (2 * Math.max(this.age - delay, 0)) / time;
    return (1 + phase) * Math.exp(-phase);
  }
}
