import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { StoredNames } from "../support/stored.js";
import { WorldPoint } from "./space.js";

const expected = new Vector3();

/** A step is a leap if it is longer than this many metres, plus what this speed covers in the frame. */
const LEAP = 0.5;
const LEAP_SPEED = 30;
/** Something fast takes long steps all the time. So a leap must follow this many seconds of much shorter ones. */
const CALM = 0.05;

/** The longest step that is surely travel. */
export function longestStep(dt: number): number {
  return LEAP + LEAP_SPEED * dt;
}

/** Tells a target's blink to another place from its travel. */
export class LeapWatch {
  static readonly stored: StoredNames = { calmTime: "CalmTime" };

  calmTime = 0;

  /** Takes each frame's step. */
  isLeap(step: Vector3, dt: number): boolean {
    const size = step.length() / longestStep(dt);
    const wasCalm = this.calmTime > CALM;
    this.calmTime = size > 1 / 3 ? 0 : this.calmTime + dt;
    return wasCalm && size > 1;
  }
}

/** Notices when a name comes to stand for another target, or its target leaps, and times the change from the one to the other. */
export class Handover {
  static readonly stored: StoredNames = { place: "Place", age: "Age", leaps: "Leaps" };

  /** Where the target was last seen. */
  readonly place: Vector3 = new WorldPoint();
  /** Seconds since `age` was last set to 0. */
  age = 1e9;
  private readonly leaps = new LeapWatch();

  /** Takes the target's new place. Returns whether its own travel does not account for the move. */
  isSwapped({ position, step }: { position: Vector3; step: Vector3 }, dt: number): boolean {
    const gap = Vector3.DistanceSquared(this.place.addToRef(step, expected), position);
    this.place.copyFrom(position);
    if (gap <= 1e-8) return this.leaps.isLeap(step, dt);
    this.leaps.calmTime = 0;
    return true;
  }

  /** The share of the change that is still to come, for a spring that is let go after `delay`. */
  left(time: number, delay = 0): number {
    if (time <= 0) return 0;
    const phase = (2 * Math.max(this.age - delay, 0)) / time;
    return (1 + phase) * Math.exp(-phase);
  }
}
