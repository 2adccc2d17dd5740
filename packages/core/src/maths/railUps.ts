import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { RADIANS } from "./scalars.js";

/** A stretch is steep from the first slope on, if it reaches the second. There a level horizon would spin the view. */
const STEEP = Math.sin(55 * RADIANS);
const STEEPEST = Math.sin(70 * RADIANS);

/** The steps just before and just after a steep stretch, or the ends of the rail. */
type Stretch = [from: number, to: number];

const across = (up: Vector3, direction: Vector3): Vector3 =>
  up.subtract(direction.scale(Vector3.Dot(up, direction))).normalize();

/** Straight up or down, the top of the view is where it would be after tilting from +Z. */
const levelUp = (direction: Vector3): Vector3 =>
  across(Math.abs(direction.y) < 1 - 1e-9 ? Vector3.Up() : new Vector3(0, 0, -direction.y), direction);

/**
 * The top of the view at each step of a rail, or nothing if a level horizon will do all the way. It is carried through
 * steep stretches, is upside down over the top of a loop, and otherwise rolls upright by the end of the stretch.
 */
export function findUps(
  points: readonly Vector3[],
  tangents: readonly Vector3[],
  isClosed: boolean,
): Vector3[] | undefined {
  const last = points.length - 1;
  // A closed rail is upright at its lowest level place, so it is gone round from there.
  const heights = points.map(({ y }, step) => (Math.abs(tangents[step].y) < STEEP ? y : Infinity));
  const first = isClosed ? heights.reduce((best, height, step) => (height < heights[best] ? step : best), 0) : 0;
  const stepOf = (index: number): number => (isClosed ? (first + index) % last : index);
  const directions = points.map((_, index) => tangents[stepOf(index)]);
  const stretches = findStretches(directions);
  if (stretches.length === 0) return undefined;

  const places = [0];
  for (let index = 1; index <= last; index++) {
    places.push(places[index - 1] + Vector3.Distance(points[stepOf(index - 1)], points[stepOf(index)]));
  }
  const span = (from: number, to: number): number => places[to] - places[from];
  const ups = directions.map(levelUp);
  const carry = (up: Vector3, from: number, to: number): Vector3[] => {
    const carried = [up];
    const way = Math.sign(to - from);
    for (let at = from; at !== to; at += way) carried.push((up = across(up, directions[at + way])));
    return carried;
  };
  const turnsOver = ([from, to]: Stretch): boolean =>
    Vector3.Dot(carry(levelUp(directions[from]), from, to)[to - from], levelUp(directions[to])) < 0;
  const isSteep = (index: number): boolean => Math.abs(directions[index].y) >= STEEP;

  stretches.forEach(([from, to], index) => {
    if (isSteep(from) && !isSteep(to)) return carry(ups[to], to, from).forEach((up, back) => (ups[to - back] = up));
    const carried = carry(ups[from], from, to);
    const end = carried[to - from];
    const next = stretches.at(index + 1);
    const isLoop =
      next &&
      Vector3.Dot(end, ups[to]) < 0 &&
      directions[to].y * directions[next[0]].y < 0 &&
      span(to, next[0]) < 2 * (span(from, to) + span(...next)) &&
      (turnsOver(next) || isSteep(next[1]));
    if (isLoop) for (let at = to; at <= next[0]; at++) ups[at].negateInPlace();
    const goal = isClosed && to === last ? ups[0] : isSteep(to) ? end : ups[to];
    const twist = Math.atan2(Vector3.Dot(directions[to].cross(end), goal), Vector3.Dot(end, goal));
    carried.forEach((up, step) => {
      const share = span(from, from + step) / span(from, to);
      const angle = twist * share * share * (3 - 2 * share);
      ups[from + step] = up.scale(Math.cos(angle)).add(directions[from + step].cross(up).scale(Math.sin(angle)));
    });
  });
  return ups.map((_, step) => ups[isClosed ? (step - first + last) % last : step]);
}

function findStretches(directions: readonly Vector3[]): Stretch[] {
  const stretches: Stretch[] = [];
  let from = 0;
  let steepest = 0;
  directions.forEach(({ y }, index) => {
    steepest = Math.max(steepest, Math.abs(y));
    if (Math.abs(y) >= STEEP && index < directions.length - 1) return;
    if (steepest >= STEEPEST) stretches.push([from, index]);
    from = index;
    steepest = 0;
  });
  return stretches;
}
