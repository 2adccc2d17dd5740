import type { Vector2 } from "@babylonjs/core/Maths/math.vector.js";

/** Sides are boxed in runs of this many, so that most are passed over together. */
const RUN = 8;

function boxOf(points: readonly Vector2[]): number[] {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  return [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
}

/** Finds the sides of a closed outline that cut a rectangle. */
export class SideBoxes {
  /** The least and most x and y of each run. */
  private readonly runs: Float64Array;
  /** The middle of each side, and the step from there to its end. */
  private readonly sides: Float64Array;

  constructor(corners: readonly Vector2[]) {
    const ring = [...corners, corners[0]];
    const starts = corners.flatMap((_, side) => (side % RUN ? [] : [side]));
    this.runs = new Float64Array(starts.flatMap((side) => boxOf(ring.slice(side, side + RUN + 1))));
    this.sides = new Float64Array(
      corners.flatMap((a, side) => {
        const b = ring[side + 1];
        return [(a.x + b.x) / 2, (a.y + b.y) / 2, (b.x - a.x) / 2, (b.y - a.y) / 2];
      }),
    );
  }

  /** A side that is more than `slack` inside a rectangle, or -1. Those by the side `near` are tried first. */
  findCut({ x, y }: Vector2, half: Vector2, slack: number, near: number): number {
    const { runs, sides } = this;
    const halfX = half.x - slack;
    const halfY = half.y - slack;
    let run = 4 * ((near / RUN) | 0);
    for (let left = runs.length; left > 0; left -= 4, run = run + 4 < runs.length ? run + 4 : 0) {
      if (runs[run] > x + halfX || runs[run + 1] < x - halfX) continue;
      if (runs[run + 2] > y + halfY || runs[run + 3] < y - halfY) continue;
      for (let at = run * RUN, end = Math.min(at + 4 * RUN, sides.length); at < end; at += 4) {
        const toX = x - sides[at];
        const toY = y - sides[at + 1];
        const spanX = Math.abs(sides[at + 2]);
        const spanY = Math.abs(sides[at + 3]);
        if (Math.abs(toX) > halfX + spanX || Math.abs(toY) > halfY + spanY) continue;
        if (Math.abs(sides[at + 2] * toY - sides[at + 3] * toX) < spanY * halfX + spanX * halfY) return at >> 2;
      }
    }
    return -1;
  }
}
