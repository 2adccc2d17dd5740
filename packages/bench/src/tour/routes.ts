import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { type Block, isClear } from "./geometry.js";
import type { Level } from "./level.js";

/** How far the hero's middle keeps from a wall. */
export const CLEARANCE = 0.4;

/** The shortest ways through a level, which hug its corners. All points are at a height of 0. */
export class Routes {
  private readonly barriers: Block[];
  private readonly corners: Vector3[];
  private readonly inSight = new Map<Vector3, Vector3[]>();

  constructor(level: Level) {
    const grow = (by: number): Block[] =>
      level.uprights.map(({ min, max }) => ({
        min: new Vector3(min.x - by, -1, min.z - by),
        max: new Vector3(max.x + by, 1, max.z + by),
      }));
    this.barriers = grow(CLEARANCE - 0.001);
    this.corners = grow(CLEARANCE)
      .flatMap(({ min, max }) => [min.x, max.x].flatMap((x) => [min.z, max.z].map((z) => new Vector3(x, 0, z))))
      .filter((corner) => level.floorAt(corner) > -Infinity && this.isOpen(corner));
    for (const corner of this.corners) this.inSight.set(corner, this.cornersSeenFrom(corner));
  }

  isOpen(from: Vector3, to: Vector3 = from): boolean {
    return isClear(this.barriers, from, to);
  }

  /** The points to pass, ending with `to`, by Dijkstra's search. */
  between(from: Vector3, to: Vector3): Vector3[] {
    const best = new Map([[from, { length: 0, way: [] as Vector3[] }]]);
    const waiting = [from];
    while (waiting.length > 0) {
      const here = waiting.sort((a, b) => best.get(b)!.length - best.get(a)!.length).pop()!;
      const { length, way } = best.get(here)!;
      if (here === to) return way;
      const seen = this.inSight.get(here) ?? this.cornersSeenFrom(here);
      for (const next of this.isOpen(here, to) ? [to] : seen) {
        const [known, total] = [best.get(next), length + Vector3.Distance(here, next)];
        if (!known) waiting.push(next);
        if (!known || total < known.length) best.set(next, { length: total, way: [...way, next] });
      }
    }
    throw new Error(`There is no way from ${from} to ${to}.`);
  }

  private cornersSeenFrom(point: Vector3): Vector3[] {
    return this.corners.filter((corner) => this.isOpen(point, corner));
  }
}
