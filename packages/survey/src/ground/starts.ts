import { createFindNearestPolyResult, DEFAULT_QUERY_FILTER, findNearestPoly, type NavMesh, type NodeRef } from "navcat";
import type { Level, Point } from "../../../level/src/index.js";
import { type Settings, SurveyError } from "../options.js";
import type { Solids } from "../solids.js";

/** In character heights. A level past both of these, whose usual triangle is this long too, is not in metres. */
const GIANT = { width: 150, height: 50, edge: 8 };
/** In character heights: how far under a start its floor may be. */
const LONGEST_DROP = 3;
const FAR = 1e4;
const WAYS_OUT: readonly Point[] = [
  [0.01, 1, 0.02],
  [1, 0, 0.03],
  [-1, 0, -0.03],
  [-0.03, 0, 1],
  [0.03, 0, -1],
];

/** A point on the navigation mesh. */
export interface Footing {
  position: Point;
  polygon: NodeRef;
}

const textOf = (point: Point): string => `(${point.map((part) => Number(part.toFixed(2))).join(", ")})`;

export function checkUnits({ min, max }: Level, { corners }: Solids, { height }: Settings): void {
  const [width, rise, depth] = max.map((end, axis) => end - min[axis]);
  if (Math.max(width, depth) < GIANT.width * height || rise < GIANT.height * height) return;
  let long = 0;
  for (let at = 0; at < corners.length; at += 9) {
    const edge = Math.hypot(...[0, 1, 2].map((axis) => corners[at + 3 + axis] - corners[at + axis]));
    if (edge > GIANT.edge * height) long++;
  }
  if (long < corners.length / 9 / 2) return;
  throw new SurveyError(
    `The level seems to be in centimetres: it is ${[width, depth].map(Math.round).join(" by ")} m wide and ` +
      `${Math.round(rise)} m high, with most edges over ${Math.round(GIANT.edge * height)} m. Export it in metres.`,
  );
}

/** The starts that were given, or else the level's own. Throws if there is none, or if one is in a wall. */
export function chooseStarts(level: Level, solids: Solids, given: readonly Point[] = []): readonly Point[] {
  if (given.length === 0 && !level.spawn)
    throw new SurveyError(
      "The level has no ground: no face looks up and has room to stand on it. Are its normals flipped?",
    );
  const buried = given.length === 0 && level.spawn?.buriedAt;
  for (const start of buried ? [buried] : given) {
    if (start.length !== 3 || !start.every(Number.isFinite))
      throw new SurveyError(`A start must be three numbers, not ${JSON.stringify(start)}.`);
    // A little up, so that feet on a floor are not in it.
    const from: Point = [start[0], start[1] + 0.1, start[2]];
    const isShutIn = WAYS_OUT.every(
      (way) => solids.cast(from, from.map((part, axis) => part + FAR * way[axis]) as Point) < 1 && solids.isHitBehind,
    );
    if (!isShutIn) continue;
    const { name } = solids.meshes[solids.meshOf[solids.hit]];
    throw new SurveyError(`The start ${textOf(start)} is inside a wall, the mesh ${JSON.stringify(name)}.`);
  }
  return given.length > 0 ? given : [level.spawn!.feet];
}

/** Where the character stands at or under a start. */
export function findFooting(navMesh: NavMesh, solids: Solids, start: Point, { height, radius }: Settings): Footing {
  const [x, y, z] = start;
  const [top, bottom] = [y + height / 2, y - LONGEST_DROP * height];
  const floor = top + (bottom - top) * solids.cast([x, top, z], [x, bottom, z]);
  const reach: Point = [3 * radius, height / 2, 3 * radius];
  const found = findNearestPoly(createFindNearestPolyResult(), navMesh, [x, floor, z], reach, DEFAULT_QUERY_FILTER);
  if (solids.hit >= 0 && found.success) return { position: found.position, polygon: found.nodeRef };
  throw new SurveyError(
    `There is no ground at the start ${textOf(start)} for a character ${height} m high and ${2 * radius} m wide. Note that x is the opposite of the file's.`,
  );
}
