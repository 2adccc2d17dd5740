import type { LevelMesh, Point, Triangles } from "./level.js";

const HEADROOM = 1.9;
/** The upward part of the normal of the steepest floor. */
const STEEPEST = 0.75;
const SAME_HEIGHT = 0.02;
const WAIST = 0.8;
const ELBOW_ROOM = 0.6;

/** A place to stand. */
export interface Floor {
  feet: Point;
  /** No wall is within reach of the elbows. */
  hasRoom: boolean;
}

/** Where a vertical line meets a triangle. */
interface Crossing {
  y: number;
  /** The upward part of the triangle's normal. */
  up: number;
}

/** The heights at which one can stand above and below a point, lowest first. */
export function floorsAt(meshes: readonly LevelMesh[], x: number, z: number): number[] {
  return findFloors(meshes, [x], [z]).map(({ feet }) => feet[1]);
}

/** The floors on the vertical lines of a grid. `xs` and `zs` ascend. */
export function findFloors(meshes: readonly LevelMesh[], xs: number[], zs: number[]): Floor[] {
  const crossings = xs.map(() => zs.map((): Crossing[] => []));
  forEachNear(meshes, xs, zs, 0, (triangle, i, j) => addCrossing(triangle, xs[i], zs[j], crossings[i][j]));
  const floors = xs.map((x, i) =>
    zs.map((z, j) => floorHeights(crossings[i][j]).map((y): Floor => ({ feet: [x, y, z], hasRoom: true }))),
  );
  forEachNear(meshes, xs, zs, ELBOW_ROOM, (triangle, i, j) => {
    for (const floor of floors[i][j]) floor.hasRoom &&= !isAtElbow(triangle, floor.feet);
  });
  return floors.flat(2);
}

/** Visits each triangle with each line of the grid that is within `reach` of its box. */
function forEachNear(
  meshes: readonly LevelMesh[],
  xs: number[],
  zs: number[],
  reach: number,
  visit: (triangle: Triangles, i: number, j: number) => void,
): void {
  for (const { triangles: all } of meshes) {
    for (let at = 0; at < all.length; at += 9) {
      const left = Math.min(all[at], all[at + 3], all[at + 6]) - reach;
      const right = Math.max(all[at], all[at + 3], all[at + 6]) + reach;
      const near = Math.min(all[at + 2], all[at + 5], all[at + 8]) - reach;
      const far = Math.max(all[at + 2], all[at + 5], all[at + 8]) + reach;
      for (let i = 0; i < xs.length && xs[i] <= right; i++) {
        for (let j = 0; xs[i] >= left && j < zs.length && zs[j] <= far; j++) {
          if (zs[j] >= near) visit(all.subarray(at, at + 9), i, j);
        }
      }
    }
  }
}

function addCrossing(triangle: Triangles, x: number, z: number, column: Crossing[]): void {
  const [ax, ay, az, bx, by, bz, cx, cy, cz] = triangle;
  const [ux, uy, uz, vx, vy, vz] = [bx - ax, by - ay, bz - az, cx - ax, cy - ay, cz - az];
  const normalY = uz * vx - ux * vz;
  if (Math.abs(normalY) < 1e-9) return;
  const alongU = ((z - az) * vx - (x - ax) * vz) / normalY;
  const alongV = ((x - ax) * uz - (z - az) * ux) / normalY;
  if (Math.min(alongU, alongV, 1 - alongU - alongV) < -1e-6) return;
  const up = normalY / Math.hypot(uy * vz - uz * vy, normalY, ux * vy - uy * vx);
  column.push({ y: ay + alongU * uy + alongV * vy, up });
}

/** A floor has the sky over it, or a high ceiling. Under a face that looks up, it is inside a solid. */
function floorHeights(column: Crossing[]): number[] {
  column.sort((a, b) => a.y - b.y);
  const heights: number[] = [];
  let next = 0;
  for (const { y, up } of column) {
    while (next < column.length && column[next].y <= y + SAME_HEIGHT) next++;
    const above = column[next];
    if (up < STEEPEST || (above && (above.up >= 0 || above.y - y < HEADROOM))) continue;
    // A line through an edge meets both of its triangles.
    if (heights.length === 0 || y > heights.at(-1)! + SAME_HEIGHT) heights.push(y);
  }
  return heights;
}

/** Cuts the triangle level at the waist, and measures to that cut. */
function isAtElbow(triangle: Triangles, [x, y, z]: Point): boolean {
  const ends: number[] = [];
  for (let from = 0; from < 9; from += 3) {
    const to = (from + 3) % 9;
    const [rise, nextRise] = [triangle[from + 1] - y - WAIST, triangle[to + 1] - y - WAIST];
    if (rise < 0 === nextRise < 0) continue;
    const cut = (axis: number): number =>
      triangle[from + axis] + ((triangle[to + axis] - triangle[from + axis]) * rise) / (rise - nextRise);
    ends.push(cut(0) - x, cut(2) - z);
  }
  if (ends.length === 0) return false;
  const [ax, az, bx, bz] = ends;
  const [dx, dz] = [bx - ax, bz - az];
  const share = Math.min(Math.max(-(ax * dx + az * dz) / (dx * dx + dz * dz) || 0, 0), 1);
  return Math.hypot(ax + share * dx, az + share * dz) < ELBOW_ROOM;
}
