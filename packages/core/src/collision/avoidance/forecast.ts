import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Probe } from "../probe.js";

/** How far ahead the subject is foreseen, in seconds. */
const HORIZON = 0.75;
/** A subject that meets a wall is taken to slide along it. This many straight runs are foreseen. */
const RUNS = 2;
/** A body is wider than the sphere, and stops this far short of where that would. */
const STAND_OFF = 0.1;
const MIN_RUN = 0.02;

const way = new Vector3();
const end = new Vector3();

/** Where the pivot will go: after the focus, and on along the subject's way, sliding along what stops that. */
export class Forecast {
  /** The corners of that way. Only the first `count` are meant. */
  readonly points: readonly Vector3[] = Array.from({ length: RUNS + 2 }, () => new Vector3());
  count = 0;
  /** When the pivot is at each. */
  private readonly times = new Float64Array(RUNS + 2);

  look(probe: Probe, pivot: Vector3, focus: Vector3, velocity: Vector3, radius: number): void {
    const { points, times } = this;
    const speed = velocity.length();
    points[0].copyFrom(pivot);
    this.count = 1;
    if (speed === 0) return;
    points[1].copyFrom(focus);
    times[1] = Math.min(Vector3.Distance(pivot, focus) / speed, HORIZON / 2);
    way.copyFrom(velocity);
    for (this.count = 2; this.count < points.length; this.count++) {
      const at = this.count;
      const left = HORIZON - times[at - 1];
      const length = way.length() * left;
      if (length < MIN_RUN) return;
      const hit = probe.cast(points[at - 1], way.scaleToRef(left, end).addInPlace(points[at - 1]), radius, "path");
      const time = hit ? (left * Math.max(hit.distance - STAND_OFF, 0)) / length : left;
      way.scaleToRef(time, points[at]).addInPlace(points[at - 1]);
      times[at] = times[at - 1] + time;
      if (hit) hit.normal.scaleAndAddToRef(-Vector3.Dot(way, hit.normal), way);
    }
  }

  pivotToRef(time: number, result: Vector3): Vector3 {
    const { points, times, count } = this;
    let at = 1;
    while (at < count && times[at] <= time) at++;
    if (at === count) return result.copyFrom(points[count - 1]);
    return Vector3.LerpToRef(points[at - 1], points[at], (time - times[at - 1]) / (times[at] - times[at - 1]), result);
  }
}
