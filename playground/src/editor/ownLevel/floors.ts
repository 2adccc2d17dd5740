import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Triangles } from "./colliders.js";

const HEADROOM = 1.9;
/** The upward part of the normal of the steepest floor. */
const STEEPEST = 0.75;
const SAME_HEIGHT = 0.02;
const STOREY = 0.5;
const COLUMNS = 41;

/** Where a vertical line meets a triangle. */
interface Crossing {
  y: number;
  /** The upward part of the triangle's normal. */
  up: number;
}

/** The places to stand above and below a point, lowest first. */
export function floorsAt(solids: readonly Triangles[], point: Vector3): Vector3[] {
  return findFloors(solids, [point.x], [point.z]);
}

/** Places to stand, best first: on the lowest storey of any size, which is not the roof, and near its middle. */
export function floorsWithin(solids: readonly Triangles[], min: Vector3, max: Vector3): Vector3[] {
  const spread = (from: number, to: number): number[] =>
    Array.from({ length: COLUMNS }, (_, index) => from + ((index + 0.5) / COLUMNS) * (to - from));
  const storeys = new Map<number, Vector3[]>();
  for (const spot of findFloors(solids, spread(min.x, max.x), spread(min.z, max.z))) {
    const storey = Math.round(spot.y / STOREY);
    if (!storeys.has(storey)) storeys.set(storey, []);
    storeys.get(storey)!.push(spot);
  }
  const largest = Math.max(...[...storeys.values()].map((spots) => spots.length));
  const isSmall = (spots: Vector3[]): number => Number(spots.length < largest / 3);
  return [...storeys]
    .sort(([a, aSpots], [b, bSpots]) => isSmall(aSpots) - isSmall(bSpots) || a - b)
    .flatMap(([, spots]) => {
      const middle = spots.reduce((sum, spot) => sum.addInPlace(spot), Vector3.Zero()).scale(1 / spots.length);
      return spots.sort((a, b) => Vector3.DistanceSquared(a, middle) - Vector3.DistanceSquared(b, middle));
    });
}

function findFloors(solids: readonly Triangles[], xs: number[], zs: number[]): Vector3[] {
  const columns = xs.map(() => zs.map((): Crossing[] => []));
  for (const triangles of solids) {
    for (let at = 0; at < triangles.length; at += 9) addCrossings(triangles.subarray(at, at + 9), xs, zs, columns);
  }
  return xs.flatMap((x, i) => zs.flatMap((z, j) => floorHeights(columns[i][j]).map((y) => new Vector3(x, y, z))));
}

function addCrossings(triangle: Triangles, xs: number[], zs: number[], columns: Crossing[][][]): void {
  const [ax, ay, az, bx, by, bz, cx, cy, cz] = triangle;
  const [ux, uy, uz, vx, vy, vz] = [bx - ax, by - ay, bz - az, cx - ax, cy - ay, cz - az];
  const normalY = uz * vx - ux * vz;
  if (Math.abs(normalY) < 1e-9) return;
  const up = normalY / Math.hypot(uy * vz - uz * vy, normalY, ux * vy - uy * vx);
  const [left, right] = [Math.min(ax, bx, cx), Math.max(ax, bx, cx)];
  for (let i = 0; i < xs.length && xs[i] <= right; i++) {
    for (let j = 0; xs[i] >= left && j < zs.length; j++) {
      const alongU = ((zs[j] - az) * vx - (xs[i] - ax) * vz) / normalY;
      const alongV = ((xs[i] - ax) * uz - (zs[j] - az) * ux) / normalY;
      if (Math.min(alongU, alongV, 1 - alongU - alongV) < -1e-6) continue;
      columns[i][j].push({ y: ay + alongU * uy + alongV * vy, up });
    }
  }
}

/** A floor has the sky over it, or a high ceiling. Under a face that looks up, it is inside a solid. */
function floorHeights(column: Crossing[]): number[] {
  column.sort((a, b) => a.y - b.y);
  return column
    .filter(({ y, up }) => {
      if (up < STEEPEST) return false;
      const above = column.find((other) => other.y > y + SAME_HEIGHT);
      return !above || (above.up < 0 && above.y - y >= HEADROOM);
    })
    .map(({ y }) => y);
}
