import { Vector2 } from "@babylonjs/core/Maths/math.vector.js";

/** A rectangle is never thinner than this, so that its centre is strictly inside. Half of it is slack for rounding. */
const SKIN = 1e-6;

/** Twice the area of a triangle, positive if it turns left. */
function turn(a: Vector2, b: Vector2, c: Vector2): number {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

function overlap(a: number, b: number, c: number, d: number): boolean {
  return Math.max(a, b) >= Math.min(c, d) && Math.max(c, d) >= Math.min(a, b);
}

/** `[normal x, normal y, distance from the origin]` of each line that a rectangle's centre can come to rest on. */
const lines: number[] = [];
const trial = new Vector2();

/** A simple polygon, convex or not, that rectangles are kept inside. */
export class Polygon {
  /** Twice the area, positive if it runs anticlockwise. */
  readonly area: number;
  private readonly corners: readonly Vector2[];
  private readonly halfSize: Vector2;
  private readonly asked = new Vector2(-1, -1);
  /** The half-size of the rectangle that was asked for, shrunk until it fits somewhere. */
  private readonly half = new Vector2();
  private lineCount = 0;
  private nearest = 0;

  constructor(private readonly points: readonly Vector2[]) {
    const corners = (this.corners = points.filter(
      (point, index) => !point.equals(points[(index + 1) % points.length]),
    ));
    const halfSpan = (values: number[]): number => (Math.max(...values) - Math.min(...values)) / 2;
    this.halfSize = new Vector2(halfSpan(corners.map(({ x }) => x)), halfSpan(corners.map(({ y }) => y)));
    this.area = corners.reduce((sum, corner, index) => sum + turn(corners[0], corner, this.corner(index + 1)), 0);
  }

  /** The points that start two sides which cross or touch, if any do. */
  findCrossing(): [number, number] | undefined {
    const { corners, points } = this;
    for (let first = 0; first < corners.length; first++) {
      for (let second = first + 2; second < corners.length - (first === 0 ? 1 : 0); second++) {
        const [a, b, c, d] = [first, first + 1, second, second + 1].map((index) => this.corner(index));
        const straddle = turn(a, b, c) * turn(a, b, d) <= 0 && turn(c, d, a) * turn(c, d, b) <= 0;
        if (straddle && overlap(a.x, b.x, c.x, d.x) && overlap(a.y, b.y, c.y, d.y)) {
          return [points.indexOf(a), points.indexOf(c)];
        }
      }
    }
    return undefined;
  }

  /** Finds the nearest centre at which a rectangle is inside. One that fits nowhere goes where most of it does. */
  confine(center: Vector2, half: Vector2, result: Vector2): void {
    if (!half.equals(this.asked)) this.fit(this.asked.copyFrom(half));
    this.search(center, result);
  }

  private corner(index: number): Vector2 {
    return this.corners[index % this.corners.length];
  }

  private fit(asked: Vector2): void {
    const x = Math.min(asked.x, this.halfSize.x);
    const y = Math.min(asked.y, this.halfSize.y);
    if (this.fits(x, y)) return;
    let share = 0;
    for (let step = 0.5; step > 1e-5; step /= 2) {
      if (this.fits(x * (share + step), y * (share + step))) share += step;
    }
    this.fits(x * share, y * share);
  }

  /** Takes a size of rectangle, and says whether there is room for it anywhere. */
  private fits(halfX: number, halfY: number): boolean {
    this.half.set(Math.max(halfX, SKIN), Math.max(halfY, SKIN));
    return this.search(this.corners[0], trial);
  }

  /** The nearest place is the centre itself, or on one line, or where two lines meet. */
  private search(center: Vector2, result: Vector2): boolean {
    const { x, y } = center;
    this.nearest = Infinity;
    result.set(x, y);
    if (this.holds(x, y)) return true;
    this.findLines();
    const { lineCount } = this;
    for (let at = 0; at < lineCount; at += 3) {
      const gap = lines[at + 2] - lines[at] * x - lines[at + 1] * y;
      this.consider(x + gap * lines[at], y + gap * lines[at + 1], center, result);
    }
    for (let a = 0; a < lineCount; a += 3) {
      if ((lines[a + 2] - lines[a] * x - lines[a + 1] * y) ** 2 >= this.nearest) continue;
      for (let b = a + 3; b < lineCount; b += 3) {
        const sine = lines[a] * lines[b + 1] - lines[a + 1] * lines[b];
        if (Math.abs(sine) < 1e-9) continue;
        const meetX = (lines[a + 2] * lines[b + 1] - lines[a + 1] * lines[b + 2]) / sine;
        this.consider(meetX, (lines[a] * lines[b + 2] - lines[a + 2] * lines[b]) / sine, center, result);
      }
    }
    return this.nearest < Infinity;
  }

  private consider(x: number, y: number, center: Vector2, result: Vector2): void {
    const distance = (x - center.x) ** 2 + (y - center.y) ** 2;
    if (distance >= this.nearest || !this.holds(x, y)) return;
    this.nearest = distance;
    result.set(x, y);
  }

  /** The rectangle rests with a corner on a side, or with a side on a corner that juts in. */
  private findLines(): void {
    const { corners } = this;
    const winding = Math.sign(this.area);
    this.lineCount = 0;
    for (let index = 0; index < corners.length; index++) {
      const from = corners[index];
      const to = this.corner(index + 1);
      const scale = winding / Vector2.Distance(from, to);
      this.addLine((from.y - to.y) * scale, (to.x - from.x) * scale, from);
      if (turn(from, to, this.corner(index + 2)) * winding >= 0) continue;
      for (let sign = -1; sign <= 1; sign += 2) {
        this.addLine(sign, 0, to);
        this.addLine(0, sign, to);
      }
    }
  }

  private addLine(x: number, y: number, through: Vector2): void {
    const { half } = this;
    lines[this.lineCount++] = x;
    lines[this.lineCount++] = y;
    lines[this.lineCount++] = x * through.x + y * through.y + Math.abs(x) * half.x + Math.abs(y) * half.y;
  }

  /** Whether a centre is inside, with no side cutting its rectangle. */
  private holds(x: number, y: number): boolean {
    const { corners } = this;
    const halfX = this.half.x - SKIN / 2;
    const halfY = this.half.y - SKIN / 2;
    let isInside = false;
    for (let index = 0, a = corners[corners.length - 1]; index < corners.length; a = corners[index++]) {
      const b = corners[index];
      if (!overlap(a.y, b.y, y - halfY, y + halfY)) continue;
      const side = (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
      const reach = Math.abs(b.y - a.y) * halfX + Math.abs(b.x - a.x) * halfY;
      if (Math.abs(side) < reach && overlap(a.x, b.x, x - halfX, x + halfX)) return false;
      if (a.y > y !== b.y > y && side > 0 === b.y > a.y) isInside = !isInside;
    }
    return isInside;
  }
}
