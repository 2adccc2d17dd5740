import type { Level, LevelMesh, Point } from "../../../level/src/index.js";

/** A point on the map. */
export type Spot = readonly [x: number, z: number];
export type Span = readonly [from: number, to: number];
/** Convex, and in the order of `rectangle`, so that a fan of its corners faces up. */
export type Outline = readonly Spot[];

export const around = (middle: number, width: number): Span => [middle - width / 2, middle + width / 2];

export const rectangle = ([left, right]: Span, [near, far]: Span): Outline => [
  [left, near],
  [left, far],
  [right, far],
  [right, near],
];

/** Where something stands on the map, and its turn about Y in radians. */
export class Site {
  constructor(
    readonly middle: Spot,
    readonly turn: number,
  ) {}

  toMap([x, z]: Spot): Spot {
    const [cos, sin] = [Math.cos(this.turn), Math.sin(this.turn)];
    return [this.middle[0] + x * cos + z * sin, this.middle[1] - x * sin + z * cos];
  }

  rectangle(across: Span, along: Span): Outline {
    return rectangle(across, along).map((spot) => this.toMap(spot));
  }
}

export const edgesOf = (outline: Outline): [Spot, Spot][] =>
  outline.map((spot, at) => [spot, outline[(at + 1) % outline.length]]);

/** Positive beyond an edge of an outline, and in proportion to the distance from its line. */
export const beyond = ([a, b]: [Spot, Spot], [x, z]: Spot): number =>
  (b[0] - a[0]) * (z - a[1]) - (b[1] - a[1]) * (x - a[0]);

export const between = (a: Spot, b: Spot, share: number): Spot => [
  a[0] + (b[0] - a[0]) * share,
  a[1] + (b[1] - a[1]) * share,
];

/** It is 0 inside. */
export function distanceTo(outline: Outline, spot: Spot): number {
  const edges = edgesOf(outline);
  if (edges.every((edge) => beyond(edge, spot) <= 0)) return 0;
  const distances = edges.map(([a, b]) => {
    const [dx, dz] = [b[0] - a[0], b[1] - a[1]];
    const share = ((spot[0] - a[0]) * dx + (spot[1] - a[1]) * dz) / (dx * dx + dz * dz);
    const [x, z] = between(a, b, Math.min(Math.max(share, 0), 1));
    return Math.hypot(x - spot[0], z - spot[1]);
  });
  return Math.min(...distances);
}

/** The part of an outline that lies beyond an edge. */
export function clip(outline: Outline, edge: [Spot, Spot]): Outline {
  return edgesOf(outline).flatMap(([a, b]) => {
    const [ofA, ofB] = [beyond(edge, a), beyond(edge, b)];
    return [...(ofA >= 0 ? [a] : []), ...(ofA * ofB < 0 ? [between(a, b, ofA / (ofA - ofB))] : [])];
  });
}

export const fan = (corners: readonly Point[]): number[] =>
  corners.slice(2).flatMap((corner, at) => [...corners[0], ...corners[at + 1], ...corner]);

/** The triangles of a closed, upright solid. A sloping top has a height for each corner. */
export function prism(outline: Outline, bottom: number, top: number | readonly number[]): number[] {
  const lower = outline.map(([x, z]): Point => [x, bottom, z]);
  const upper = outline.map(([x, z], at): Point => [x, typeof top === "number" ? top : top[at], z]);
  const sides = outline.flatMap((_, at) => {
    const next = (at + 1) % outline.length;
    return fan([lower[at], lower[next], upper[next], upper[at]]);
  });
  return [...fan(upper), ...sides, ...fan([...lower].reverse())];
}

export function meshOf(name: string, triangles: readonly number[]): LevelMesh {
  return { name, triangles: new Float32Array(triangles), copies: 1, markup: {}, colliderGroup: undefined };
}

export function levelOf(meshes: LevelMesh[], feet: Point): Level {
  const min: Point = [Infinity, Infinity, Infinity];
  const max: Point = [-Infinity, -Infinity, -Infinity];
  for (const { triangles } of meshes) {
    triangles.forEach((value, at) => {
      min[at % 3] = Math.min(min[at % 3], value);
      max[at % 3] = Math.max(max[at % 3], value);
    });
  }
  return { meshes, min, max, spawn: { feet, yaw: 0 }, notes: [] };
}
