import * as nav from "navcat";
import { floodFillNavMesh } from "navcat/blocks";
import type { Point } from "../../../level/src/index.js";
import type { Settings } from "../options.js";
import type { Solids } from "../solids.js";

const GRAVITY = 9.81;

export function cornersOf(navMesh: nav.NavMesh, polygon: nav.NodeRef): Point[] {
  const { tile, poly } = nav.getTileAndPolyByRef(polygon, navMesh);
  return poly!.vertices.map((index) => tile!.vertices.slice(3 * index, 3 * index + 3) as Point);
}

/** The polygons that the character can get to by walking, dropping and jumping, and the area of all others. */
export function findReach(
  navMesh: nav.NavMesh,
  solids: Solids,
  starts: nav.NodeRef[],
  settings: Settings,
): { polygons: nav.NodeRef[]; otherArea: number } {
  const { reachable, unreachable } = floodFillNavMesh(navMesh, starts);
  const others = new Set(unreachable);
  for (const polygon of reachable) {
    if (others.size === 0) break;
    for (const landing of landingsFrom(polygon, navMesh, solids, settings, others)) {
      for (const reached of floodFillNavMesh(navMesh, [landing]).reachable)
        if (others.delete(reached)) reachable.push(reached);
    }
  }
  return {
    polygons: reachable,
    otherArea: [...others].reduce((sum, other) => sum + areaOf(cornersOf(navMesh, other)), 0),
  };
}

function areaOf(corners: Point[]): number {
  const twice = corners.reduce((sum, [x, , z], at) => sum + x * corners.at(at - 1)![2] - z * corners.at(at - 1)![0], 0);
  return Math.abs(twice) / 2;
}

/** Those of `others` that a leap from one of a polygon's open edges ends on. */
function* landingsFrom(
  polygon: nav.NodeRef,
  navMesh: nav.NavMesh,
  solids: Solids,
  { radius, height, step, jump, drop, speed }: Settings,
  others: ReadonlySet<nav.NodeRef>,
): Generator<nav.NodeRef> {
  const corners = cornersOf(navMesh, polygon);
  const { neis } = nav.getTileAndPolyByRef(polygon, navMesh).poly!;
  const stride = 3 * radius;
  const farthest = stride + 2 * speed * Math.sqrt((2 * jump) / GRAVITY);
  const filter = { ...nav.DEFAULT_QUERY_FILTER, passFilter: (other: nav.NodeRef): boolean => others.has(other) };
  const nearest = nav.createGetClosestPointOnPolyResult();

  for (const [edge, from] of corners.entries()) {
    if (neis[edge] !== 0) continue;
    const along = corners[(edge + 1) % corners.length].map((part, axis) => part - from[axis]);
    const length = Math.hypot(along[0], along[2]);
    const count = Math.ceil(length / stride);
    for (let index = 0; index < count; index++) {
      const feet = from.map((part, axis) => part + (along[axis] * (index + 0.5)) / count) as Point;
      for (let out = stride; out <= farthest; out += stride) {
        const [x, z] = [feet[0] - (along[2] / length) * out, feet[2] + (along[0] / length) * out];
        const [low, high] = [feet[1] - Math.max(drop, step), feet[1] + Math.max(jump, step)];
        for (const other of nav.queryPolygons(
          navMesh,
          [x - radius, low, z - radius, x + radius, high, z + radius],
          filter,
        )) {
          const { position: end } = nav.getClosestPointOnPoly(nearest, navMesh, other, [x, feet[1], z]);
          if (!others.has(other) || end[1] < low || end[1] > high || Math.hypot(end[0] - x, end[2] - z) > radius)
            continue;
          // As low as it can go, and at the top of a jump.
          const levels = [Math.max(feet[1], end[1]) + step, high];
          if (levels.some((level) => isLeapClear(solids, feet, end, level, height - step, radius))) yield other;
        }
      }
    }
  }
}

/** Whether a body can rise until its lowest part is at `level`, go across, and come down. */
function isLeapClear(solids: Solids, from: Point, to: Point, level: number, height: number, radius: number): boolean {
  const length = Math.hypot(to[0] - from[0], to[2] - from[2]) || 1;
  const [sideX, sideZ] = [to[2] - from[2], from[0] - to[0]].map((part) => (part / length) * radius);
  const at = ([x, , z]: Point, y: number, side = 0): Point => [x + side * sideX, y, z + side * sideZ];
  const knee = height / 5;
  const bottom = Math.max(level, from[1] + knee, to[1] + knee);
  return (
    [from, to].every((end) => solids.cast(at(end, end[1] + knee), at(end, level + height)) === 1) &&
    [0, 0.25, 0.5, 0.75, 1].every((share) => {
      const y = bottom + share * (level + height - bottom);
      return [-1, -0.5, 0, 0.5, 1].every((side) => solids.cast(at(from, y, side), at(to, y, side)) === 1);
    })
  );
}
