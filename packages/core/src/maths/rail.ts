import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { findUps } from "./railUps.js";
import { clamp, lerp } from "./scalars.js";

/** Each piece of curve, from one point to the next, is measured in this many steps. */
const STEPS = 32;

const point = new Vector3();
const tangent = new Vector3();

/** The points without any that repeats the one before it. */
export function distinctPoints(points: readonly Vector3[], isClosed: boolean): Vector3[] {
  const kept = points.filter((each, index) => index === 0 || !each.equalsWithEpsilon(points[index - 1], 1e-6));
  if (isClosed && kept[0].equalsWithEpsilon(kept[kept.length - 1], 1e-6)) kept.pop();
  return kept;
}

/** A centripetal Catmull-Rom curve, which makes no loops of its own. Places on it are metres from its start. */
export class Rail {
  readonly length: number;
  /** For each piece, the four coefficients of its cubic. */
  private readonly pieces: Vector3[][] = [];
  /** The place of each step. */
  private readonly places: number[] = [0];
  /** How much the curve gathers pace within each step, from -1 to 1. */
  private readonly skews: number[] = [];
  /** The top of the view at each step, on a rail that is too steep for a level horizon. */
  private readonly ups: Vector3[] | undefined;

  constructor(
    through: readonly Vector3[],
    private readonly isClosed: boolean,
  ) {
    const points = distinctPoints(through, isClosed);
    const count = points.length;
    const chord = (index: number): Vector3 => {
      const from = isClosed ? (index + count) % count : clamp(index, 0, count - 2);
      return points[(from + 1) % count].subtract(points[from]);
    };
    const slope = (own: Vector3, other: Vector3): Vector3 => {
      const [span, otherSpan] = [Math.sqrt(own.length()), Math.sqrt(other.length())];
      return Vector3.Lerp(own, other.scale(span / otherSpan), span / (span + otherSpan));
    };
    for (let index = 0; index < (isClosed ? count : count - 1); index++) {
      const own = chord(index);
      const [start, end] = [slope(own, chord(index - 1)), slope(own, chord(index + 1))];
      const cubic = start.add(end).subtract(own.scale(2));
      this.pieces.push([points[index], start, own.subtract(start).subtract(cubic), cubic]);
    }

    let length = 0;
    for (let step = 0; step < this.pieces.length * STEPS; step++) {
      const [from, to] = [step, step + 1 - 1e-9].map((end) => {
        this.evaluate(end, point, tangent);
        return tangent.length() + 1e-12;
      });
      this.places.push((length += (from + to) / 2 / STEPS));
      this.skews.push((to - from) / (to + from));
    }
    this.length = length;

    const [steps, tangents] = [0, 1].map(() => this.places.map(() => new Vector3()));
    steps.forEach((each, step) => this.evaluate(step, each, tangents[step]));
    // Where a rail doubles back it has no direction, and takes the one that it comes with.
    tangents.forEach((each, step) => {
      if (each.lengthSquared() < 1e-18) each.copyFrom(step > 0 ? tangents[step - 1] : tangents[1]);
      each.normalize();
    });
    this.ups = findUps(steps, tangents, isClosed);
  }

  /** The same place, within the rail's ends. */
  limit(place: number): number {
    const { length } = this;
    return this.isClosed ? place - length * Math.floor(place / length) : clamp(place, 0, length);
  }

  /** From one place to another, the short way round. */
  way(from: number, to: number): number {
    return to - from - (this.isClosed ? this.length * Math.round((to - from) / this.length) : 0);
  }

  at(place: number, position: Vector3, direction: Vector3): void {
    this.evaluate(this.stepAt(place), position, direction);
  }

  /** Finds the top of the view at a place, unless a level horizon will do for the whole rail. */
  upAt(place: number, result: Vector3): boolean {
    const { ups } = this;
    if (!ups) return false;
    const step = this.stepAt(place);
    const index = Math.min(Math.floor(step), ups.length - 2);
    Vector3.LerpToRef(ups[index], ups[index + 1], step - index, result);
    return true;
  }

  /** Whether the rail comes within a distance of a point, give or take a few centimetres. */
  comesWithin(to: Vector3, distance: number): boolean {
    for (let place = 0; distance > 0;) {
      this.at(place, point, tangent);
      const spare = Vector3.Distance(point, to) - distance;
      if (spare < 0) return true;
      if (!(place < this.length)) break;
      // It cannot get nearer by more than it goes on.
      place = Math.min(place + Math.max(spare, 0.1, this.length * 1e-4), this.length);
    }
    return false;
  }

  /** The place nearest to a point. With `from`, the one that sliding from there comes to, and so on the same branch. */
  nearest(to: Vector3, from?: number): number {
    const { places } = this;
    const last = places.length - 1;
    let near = from === undefined ? this.nearestStep(to) : this.stepAt(from);
    const pull = this.pull(near, to);
    if (Math.abs(pull) < 1e-9) return this.placeAt(near);
    const sign = Math.sign(pull);
    let stride = sign;
    for (let count = 0; count < last && this.pull(near + stride, to) * sign > 0; count++) near += stride;
    for (let count = 0; count < 24; count++) {
      stride /= 2;
      if (this.pull(near + stride, to) * sign > 0) near += stride;
    }
    return this.placeAt(near);
  }

  private nearestStep(to: Vector3): number {
    let nearest = 0;
    let least = Infinity;
    for (let step = 0; step < this.places.length; step++) {
      this.evaluate(step, point, tangent);
      const distance = Vector3.DistanceSquared(point, to);
      if (distance < least) nearest = step;
      least = Math.min(least, distance);
    }
    return nearest;
  }

  /** Positive if going on along the rail gets nearer to a point. Nothing pulls beyond an end. */
  private pull(step: number, to: Vector3): number {
    if (!this.isClosed && (step < 0 || step > this.places.length - 1)) return 0;
    this.evaluate(this.wrap(step), point, tangent);
    return -Vector3.Dot(point.subtractInPlace(to), tangent);
  }

  private wrap(step: number): number {
    const last = this.places.length - 1;
    return this.isClosed ? step - last * Math.floor(step / last) : step;
  }

  private placeAt(step: number): number {
    const { places } = this;
    const wrapped = this.wrap(step);
    const index = Math.min(Math.floor(wrapped), places.length - 2);
    const t = wrapped - index;
    return lerp(places[index], places[index + 1], t + this.skews[index] * t * (t - 1));
  }

  private stepAt(anyPlace: number): number {
    const { places } = this;
    const place = this.limit(anyPlace);
    let low = 0;
    for (let high = places.length - 1; high - low > 1;) {
      const middle = (low + high) >> 1;
      if (places[middle] <= place) low = middle;
      else high = middle;
    }
    const share = (place - places[low]) / (places[low + 1] - places[low]);
    const pace = 1 - this.skews[low];
    return low + (2 * share) / (pace + Math.sqrt(Math.abs(pace * pace + 4 * this.skews[low] * share)) + 1e-15);
  }

  private evaluate(step: number, position: Vector3, direction: Vector3): void {
    const index = Math.min(Math.floor(step / STEPS), this.pieces.length - 1);
    const piece = this.pieces[index];
    const t = step / STEPS - index;
    position.copyFrom(piece[3]);
    direction.setAll(0);
    for (let power = 2; power >= 0; power--) {
      direction.scaleInPlace(t).addInPlace(position);
      position.scaleInPlace(t).addInPlace(piece[power]);
    }
  }
}
