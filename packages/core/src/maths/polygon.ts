import { Vector2 } from "@babylonjs/core/Maths/math.vector.js";
import { clamp } from "./scalars.js";
import { SideBoxes } from "./sideBoxes.js";

/** A rectangle is never thinner than this, so that its centre is strictly inside. Half of it is slack for rounding. */
const SKIN = 1e-6;

/** Twice the area of a triangle, positive if it turns left. */
function turn(a: Vector2, b: Vector2, c: Vector2): number {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

function overlap(a: number, b: number, c: number, d: number): boolean {
  return Math.max(a, b) >= Math.min(c, d) && Math.max(c, d) >= Math.min(a, b);
}

/** A rectangle that is too large is shrunk in steps of one part in this many. */
const PARTS = 2 ** 16;

/**
 * A straight stretch that a rectangle's centre can slide along while it touches the outline: with a corner on a side,
 * or with a side on a corner that juts in.
 * @sealed
 */
interface Track {
  readonly side: number;
  readonly from: Vector2;
  /** Of unit length. */
  readonly along: Vector2;
  /** The side's length, or 0 at a corner, where the track is as long as the rectangle. */
  readonly length: number;
  /** From the outline to the centre, in half-sizes. */
  readonly inward: Vector2;
  /** The size, in parts, from which the rectangle is known to fit nowhere on it. */
  fullAt: number;
}

const origin = new Vector2();
const spot = new Vector2();

/** How far something at `at` goes at `speed` before it leaves a range. */
function exit(at: number, speed: number, low: number, high: number): number {
  return speed === 0 ? Infinity : ((speed > 0 ? high : low) - at) / speed;
}

/** A simple polygon, convex or not, that rectangles are kept inside. */
export class Polygon {
  /** Twice the area, positive if it runs anticlockwise. */
  readonly area: number;
  readonly isConvex: boolean;
  private readonly corners: readonly Vector2[];
  private readonly low: Vector2;
  private readonly high: Vector2;
  private readonly boxes: SideBoxes;
  private readonly tracks: Track[] = [];
  private readonly asked = new Vector2(-1, -1);
  /** The half-size of the rectangle that was asked for, shrunk until it fits somewhere. */
  private readonly half = new Vector2();
  private parts = PARTS;
  private isFitted = false;

  constructor(private readonly points: readonly Vector2[]) {
    const corners = (this.corners = points.filter(
      (point, index) => !point.equals(points[(index + 1) % points.length]),
    ));
    this.low = corners.reduce((low, corner) => Vector2.Minimize(low, corner), points[0]);
    this.high = corners.reduce((high, corner) => Vector2.Maximize(high, corner), points[0]);
    this.area = corners.reduce((sum, corner, index) => sum + turn(corners[0], corner, this.corner(index + 1)), 0);
    this.isConvex = corners.every(
      (corner, index) => turn(corner, this.corner(index + 1), this.corner(index + 2)) * Math.sign(this.area) > -SKIN,
    );
    this.boxes = new SideBoxes(corners);
    corners.forEach((_, side) => this.addTracks(side));
    // Out of order, few tracks have more room than all before them, and only those few are measured.
    const rank = ({ side }: Track): number => (side * 0.618034) % 1;
    this.tracks.sort((a, b) => rank(a) - rank(b));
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
    if (!half.equals(this.asked)) {
      this.asked.copyFrom(half);
      this.resize(PARTS);
      this.isFitted = false;
    }
    result.copyFrom(center);
    if (this.holds(center)) return;
    if (!this.isFitted) {
      this.fit();
      if (this.holds(center)) return;
    }
    const { tracks } = this;
    let nearest = Infinity;
    for (let index = 0; index < tracks.length; index++) {
      const track = tracks[index];
      if (track.fullAt <= this.parts) continue;
      const { along } = track;
      const length = this.lay(track);
      const foot = (center.x - origin.x) * along.x + (center.y - origin.y) * along.y;
      const aside = ((center.x - origin.x) * along.y - (center.y - origin.y) * along.x) ** 2;
      const start = clamp(foot, 0, length);
      for (let way = -1; way <= 1 && aside + (start - foot) ** 2 < nearest; way += 2) {
        const end = clamp(foot + way * Math.sqrt(nearest - aside), 0, length);
        if (!this.slide(track, start, end, way)) continue;
        const distance = Vector2.DistanceSquared(spot, center);
        if (distance < nearest) result.copyFrom(spot);
        nearest = Math.min(nearest, distance);
      }
    }
  }

  private corner(index: number): Vector2 {
    return this.corners[index % this.corners.length];
  }

  private addTracks(side: number): void {
    const [from, to, next] = [side, side + 1, side + 2].map((index) => this.corner(index));
    const winding = Math.sign(this.area);
    const length = Vector2.Distance(from, to);
    const along = to.subtract(from).scaleInPlace(1 / length);
    const inward = new Vector2(Math.sign(-along.y * winding), Math.sign(along.x * winding));
    this.tracks.push({ side, from, along, length, inward, fullAt: Infinity });
    if (turn(from, to, next) * winding >= 0) return;
    for (const away of [new Vector2(1, 0), new Vector2(-1, 0), new Vector2(0, 1), new Vector2(0, -1)]) {
      if ([from, next].some((corner) => Vector2.Dot(corner.subtract(to), away) > 0)) continue;
      const across = new Vector2(Math.abs(away.y), Math.abs(away.x));
      this.tracks.push({ side, from: to, along: across, length: 0, inward: away.subtract(across), fullAt: Infinity });
    }
  }

  /** Shrinks the rectangle until some track has room for it. One that has none for a size has none for a larger. */
  private fit(): void {
    const { tracks } = this;
    let most = 0;
    for (let index = 0; index < tracks.length; index++) {
      const track = tracks[index];
      track.fullAt = Infinity;
      if (most === PARTS || !this.hasRoom(track, most + 1)) continue;
      most = this.hasRoom(track, PARTS) ? PARTS : most + 1;
      while (most < PARTS && track.fullAt - most > 1) {
        const middle = (most + track.fullAt) >> 1;
        if (this.hasRoom(track, middle)) most = middle;
      }
    }
    this.resize(most);
    this.isFitted = true;
  }

  private resize(parts: number): void {
    const { asked, low, high, half } = this;
    this.parts = parts;
    half.x = Math.max(Math.min(asked.x, (high.x - low.x) / 2) * (parts / PARTS), SKIN);
    half.y = Math.max(Math.min(asked.y, (high.y - low.y) / 2) * (parts / PARTS), SKIN);
  }

  private hasRoom(track: Track, parts: number): boolean {
    this.resize(parts);
    if (this.slide(track, 0, this.lay(track), 1)) return true;
    track.fullAt = parts;
    return false;
  }

  /** Leaves the start of a track in `origin`, and gives its length. */
  private lay({ from, along, length, inward }: Track): number {
    const { half } = this;
    origin.x = from.x + inward.x * half.x;
    origin.y = from.y + inward.y * half.y;
    return length || 2 * (along.x * half.x + along.y * half.y);
  }

  /** Slides along the track that was last laid, past each side that is in the way. Leaves the first room in `spot`. */
  private slide({ side, along }: Track, start: number, end: number, way: number): boolean {
    const { corners, half, low, high } = this;
    const x = along.x * way;
    const y = along.y * way;
    // Most tracks of a large rectangle are where it would stick out of the outline's own box.
    const fromX = origin.x + along.x * start;
    const fromY = origin.y + along.y * start;
    const toX = origin.x + along.x * end;
    const toY = origin.y + along.y * end;
    if (!overlap(fromX, toX, low.x + half.x - SKIN, high.x - half.x + SKIN)) return false;
    if (!overlap(fromY, toY, low.y + half.y - SKIN, high.y - half.y + SKIN)) return false;
    let cut = side;
    let nudge = SKIN;
    for (let at = start; (end - at) * way >= -SKIN;) {
      spot.x = origin.x + along.x * at;
      spot.y = origin.y + along.y * at;
      cut = this.boxes.findCut(spot, half, SKIN / 2, Math.max(cut, 0));
      if (cut < 0 && this.contains(spot)) return true;
      let step = 0;
      if (cut >= 0) {
        const a = corners[cut];
        const b = corners[cut + 1 < corners.length ? cut + 1 : 0];
        const reach = Math.abs(b.y - a.y) * half.x + Math.abs(b.x - a.x) * half.y;
        step = Math.min(
          exit(spot.x, x, Math.min(a.x, b.x) - half.x, Math.max(a.x, b.x) + half.x),
          exit(spot.y, y, Math.min(a.y, b.y) - half.y, Math.max(a.y, b.y) + half.y),
          exit(turn(a, b, spot), (b.x - a.x) * y - (b.y - a.y) * x, -reach, reach),
        );
      }
      // At the tip of a sharp corner, a rectangle can touch the outline from outside.
      at += way * (step > SKIN / 4 && at + step !== at ? step : (nudge *= 2));
    }
    return false;
  }

  private holds(center: Vector2): boolean {
    return this.boxes.findCut(center, this.half, SKIN / 2, 0) < 0 && this.contains(center);
  }

  private contains(point: Vector2): boolean {
    const { corners } = this;
    const { y } = point;
    let isInside = false;
    for (let index = 0, a = corners[corners.length - 1]; index < corners.length; a = corners[index++]) {
      const b = corners[index];
      if (a.y > y !== b.y > y && turn(a, b, point) > 0 === b.y > a.y) isInside = !isInside;
    }
    return isInside;
  }
}
