import { Clamp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import type { Point } from "../../../level/src/index.js";
import { wrap } from "./players.js";

const TURN_RATE = 720;

/** Where the hero is at one moment. */
export interface Hero {
  readonly feet: Point;
  /** In degrees. */
  heading: number;
  isMoving: boolean;
}

/** One unbroken stretch of a player's route. It does not depend on the camera or on the frame rate. */
export class Walk {
  /** Four numbers a tick: the feet, and a heading that never wraps. */
  private readonly samples: Float32Array;

  /** `steps` has three numbers for each `tick` of time. */
  constructor(
    steps: readonly number[],
    private readonly tick: number,
  ) {
    const count = steps.length / 3;
    const partOf = (index: number, axis: number): number => steps[3 * Clamp(index, 0, count - 1) + axis];
    this.samples = new Float32Array(4 * count);
    let heading: number | undefined;
    for (let index = 0; index < count; index++) {
      // Averaged, as no character turns on the spot at full speed, or climbs a stair in no time.
      for (let axis = 0; axis < 3; axis++)
        this.samples[4 * index + axis] = (partOf(index - 1, axis) + partOf(index, axis) + partOf(index + 1, axis)) / 3;
      const [x, z] = [0, 2].map((axis) => partOf(index + 1, axis) - partOf(index, axis));
      const course = Math.hypot(x, z) > 1e-3 ? (Math.atan2(x, z) * 180) / Math.PI : (heading ?? 0);
      heading ??= course;
      this.samples[4 * index + 3] = heading += Clamp(wrap(course - heading), -TURN_RATE * tick, TURN_RATE * tick);
    }
  }

  get duration(): number {
    return (this.samples.length / 4 - 1) * this.tick;
  }

  /** After its end, the hero stands there. */
  heroAt(time: number, hero: Hero): void {
    const { samples } = this;
    const ticks = Math.min(time, this.duration) / this.tick;
    const at = 4 * Math.floor(ticks);
    const next = Math.min(at + 4, samples.length - 4);
    const share = ticks % 1;
    for (let axis = 0; axis < 3; axis++)
      hero.feet[axis] = samples[at + axis] * (1 - share) + samples[next + axis] * share;
    hero.heading = samples[at + 3] * (1 - share) + samples[next + 3] * share;
    hero.isMoving = Math.abs(samples[next] - samples[at]) + Math.abs(samples[next + 2] - samples[at + 2]) > 1e-3;
  }
}
