import { Vector2 } from "@babylonjs/core/Maths/math.vector.js";
import type { Footprint } from "./footprint.js";
import { Polygon } from "./polygon.js";
import { clamp, lerp } from "./scalars.js";

/** A subject is off screen once it is this many metres past an edge. Less is rounding. */
const SLACK = 1e-5;
/** The view has caught up once the subject is this many half-sizes past the edge of the nearest one that fits. */
const CATCH_UP = 0.5;
/** A subject this many metres outside the outline is still in bounds, as feet that sink into a floor are. */
const MARGIN = 0.05;
/** Favours one axis, so that rounding does not choose between them along a diagonal wing. */
const BIAS = 1.01;

const NO_SIZE = new Vector2();
const probe = new Vector2();
const centered = new Vector2();
const chords = { x: { low: 0, high: 0 }, y: { low: 0, high: 0 } };

/** Keeps the middle of something inside a range, or centres it if it is too large. */
export function limit(value: number, margin: number, min = -Infinity, max = Infinity): number {
  return max - min < 2 * margin ? (min + max) / 2 : clamp(value, min + margin, max - margin);
}

/** How many of `toEdge` a point is past a margin round the two edges of a view that run along `edge`. It has a sign. */
function overhang(point: Vector2, middle: Vector2, toEdge: Vector2, edge: Vector2, margin: number): number {
  const area = toEdge.x * edge.y - toEdge.y * edge.x;
  const at = ((point.x - middle.x) * edge.y - (point.y - middle.y) * edge.x) / area;
  const most = 1 + (margin * edge.length()) / Math.abs(area);
  return at - clamp(at, -most, most);
}

/** Takes a view after its subject, into the parts of an outline that are too narrow for it. */
export class Wings {
  /** Whether the subject is in the outline. One that is not draws no view into a wing, but keeps one there. */
  isInBounds = true;
  /** Its own, as a polygon remembers what it has found out about one size of rectangle. */
  private readonly outline: Polygon;
  private readonly goal = new Vector2();
  private readonly half = new Vector2();
  /** From the view's middle to its right edge, and to its top. */
  private readonly right = new Vector2();
  private readonly top = new Vector2();
  private readonly subject = new Vector2();
  /** The subject, or the nearest place to it in the outline. One that leaves the bounds is not followed further. */
  private readonly nearest = new Vector2();
  /** Fades to 0 for a subject that the rig would not show even with no bounds. */
  private care = 0;

  constructor(private readonly corners: readonly Vector2[]) {
    this.outline = new Polygon(corners);
  }

  /**
   * Sets the middle and the box's half-size that the view would have with no bounds, and what it is to show. The box
   * stands for the view if there is no footprint, and in a convex outline, which stops a turned view as a box does.
   */
  watch(goal: Vector2, half: Vector2, subject: Vector2, view: Footprint | undefined, second: "y" | "z"): void {
    this.goal.copyFrom(goal);
    this.half.copyFrom(half);
    this.subject.copyFrom(subject);
    if (view && !this.outline.isConvex) {
      this.right.set(view.toRight.x, view.toRight[second]);
      this.top.set(view.toTop.x, view.toTop[second]);
    } else {
      this.right.set(half.x, 0);
      this.top.set(0, half.y);
    }
    const hasSize = half.x > SLACK && half.y > SLACK;
    this.care = hasSize ? clamp(1 - this.beyond(subject, goal) / CATCH_UP, 0, 1) : 0;
    if (hasSize) this.outline.confine(subject, NO_SIZE, this.nearest);
    this.isInBounds = !hasSize || Vector2.Distance(subject, this.nearest) <= MARGIN;
  }

  /** Moves the middle of a view that fits, if it does not show the subject. Returns whether it did. */
  follow(middle: Vector2): boolean {
    if (this.care === 0) return false;
    const depth = Math.min(this.beyond(this.subject, middle), this.beyond(this.nearest, middle));
    if (depth <= 0) return false;
    this.center();
    this.hold(centered);
    this.hold(middle);
    Vector2.LerpToRef(middle, centered, Math.min(depth / CATCH_UP, 1) * this.care, middle);
    return true;
  }

  /** Moves a view's middle by a share of what shows the subject, less the way that it has strayed out of bounds. */
  hold(middle: Vector2, share = 1): void {
    const { subject, right, top, care } = this;
    if (care === 0) return;
    const stray = Vector2.Distance(subject, this.nearest);
    if (this.beyond(subject, middle, stray) <= 0) return;
    const x = share * care * overhang(subject, middle, right, top, stray);
    const y = share * care * overhang(subject, middle, top, right, stray);
    middle.addInPlaceFromFloats(x * right.x + y * top.x, x * right.y + y * top.y);
  }

  /** How many half-sizes a point is past a margin round a view, or 0. */
  private beyond(point: Vector2, middle: Vector2, margin = 0): number {
    const x = overhang(point, middle, this.right, this.top, margin + SLACK);
    const y = overhang(point, middle, this.top, this.right, margin + SLACK);
    return Math.max(Math.abs(x), Math.abs(y));
  }

  /** Leaves in `centered` the view's middle in a box that is as wide and as long as the wing is at the subject. */
  private center(): void {
    const { goal, half } = this;
    probe.copyFrom(this.nearest);
    const across = this.measure("x") * BIAS < this.measure("y") ? "x" : "y";
    const along = across === "x" ? "y" : "x";
    centered[across] = limit(goal[across], half[across], chords[across].low, chords[across].high);
    // The length is taken down the middle, or a step across a slanted wing would move the view along it.
    probe[across] = limit(probe[across], half[across], chords[across].low, chords[across].high);
    this.measure(along);
    centered[along] = limit(goal[along], half[along], chords[along].low, chords[along].high);
  }

  /** Finds the nearest side each way from `probe` along an axis, and gives the room between them in half-sizes. */
  private measure(axis: "x" | "y"): number {
    const { corners } = this;
    const other = axis === "x" ? "y" : "x";
    const chord = chords[axis];
    chord.low = -Infinity;
    chord.high = Infinity;
    for (let index = 0, a = corners[corners.length - 1]; index < corners.length; a = corners[index++]) {
      const b = corners[index];
      if (a[other] > probe[other] === b[other] > probe[other]) continue;
      const at = lerp(a[axis], b[axis], (probe[other] - a[other]) / (b[other] - a[other]));
      if (at < probe[axis]) chord.low = Math.max(chord.low, at);
      else chord.high = Math.min(chord.high, at);
    }
    return (chord.high - chord.low) / this.half[axis];
  }
}
