import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { StoredNames } from "../support/stored.js";
import { rotationOfArc } from "./arc.js";
import { trail } from "./dampers.js";
import type { Move } from "./move.js";

const turn = new Quaternion();
const step = new Vector3();

export const storedTumbleDamper: StoredNames = { value: null, goal: "Goal", error: "Error" };

/** A rotation that trails its goal as one turn, and so has no pole and no horizon. */
export class TumbleDamper {
  readonly value: Quaternion = new Quaternion();
  private readonly goal = new Quaternion();
  /** The arc from the goal to the value. */
  private readonly error = new Vector3();

  constructor(start: Quaternion) {
    this.goal.copyFrom(start);
  }

  turnWith(move: Move): void {
    move.turn(this.goal);
    move.vector(this.error);
  }

  follow(rotation: Quaternion, dt: number, time: number): void {
    const { goal, error } = this;
    const { x, y, z, w } = rotation.multiplyToRef(goal.conjugateInPlace(), turn);
    const sine = step.set(x, y, z).length();
    step.scaleInPlace((2 * Math.atan(sine / w)) / (sine || 1));
    goal.copyFrom(rotation);
    // `trail` is linear, so these are its factors for the error and for the goal's step.
    step.scaleAndAddToRef(trail(0, 1, dt, time), error.scaleInPlace(trail(1, 0, dt, time)));
    rotationOfArc(error, turn).multiplyToRef(rotation, this.value);
  }
}
