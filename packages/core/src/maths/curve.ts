export type CurvePoints = readonly (readonly [x: number, y: number])[];

/** A smooth curve through its points that never overshoots them, and is flat beyond its ends. */
export class Curve {
  private readonly slopes: number[];

  /** The points' x must rise. */
  constructor(readonly points: CurvePoints) {
    const width = (index: number): number => points[index + 1][0] - points[index][0];
    const rise = (index: number): number => (points[index + 1][1] - points[index][1]) / width(index);
    const last = points.length - 1;
    this.slopes = points.map((_, index) => {
      if (index === 0 || index === last) return last === 0 ? 0 : rise(Math.min(index, last - 1));
      const [before, after] = [rise(index - 1), rise(index)];
      if (before * after <= 0) return 0;
      // A weighted harmonic mean of the two sides keeps each span monotone.
      const share = (1 + width(index) / (width(index - 1) + width(index))) / 3;
      return 1 / (share / before + (1 - share) / after);
    });
  }

  at(x: number): number {
    const { points, slopes } = this;
    let low = 0;
    let high = points.length - 1;
    if (x <= points[low][0]) return points[low][1];
    if (x >= points[high][0]) return points[high][1];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (points[middle][0] <= x) low = middle;
      else high = middle;
    }
    const width = points[high][0] - points[low][0];
    const t = (x - points[low][0]) / width;
    const bend = width * t * (1 - t) * (slopes[low] * (1 - t) - slopes[high] * t);
    return points[low][1] + (points[high][1] - points[low][1]) * t * t * (3 - 2 * t) + bend;
  }

  toJSON(): [number, number][] {
    return this.points.map(([x, y]) => [x, y]);
  }
}
