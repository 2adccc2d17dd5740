import { createGetClosestPointOnPolyResult, getClosestPointOnPoly, type NavMesh, type NodeRef } from "navcat";
import type { Point } from "../../../level/src/index.js";
import { scaleOf, type Settings } from "../options.js";
import type { Solids } from "../solids.js";
import { cornersOf } from "./reach.js";
import type { Footing } from "./starts.js";

const SIZE = 0.5;
const SIDES = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/** The ground in reach as square cells, each joined to those beside it that no wall divides from it. */
export class Cells {
  readonly size: number;
  /** Three numbers a cell: the point nearest to its middle where the character can stand. */
  readonly spots: number[] = [];
  private readonly polygons: NodeRef[] = [];
  /** Whether a cell's middle is off the navigation mesh, which means by a wall or a ledge. */
  readonly isAtEdge: boolean[] = [];
  /** The last cell of each column, and for each cell the one before it. */
  private readonly columns = new Map<number, number>();
  private readonly earlier: number[] = [];
  private readonly neighbours: Int32Array;
  /** The number of the last `spread` that came to each cell. */
  private readonly visits: Uint32Array;
  private spreads = 0;
  private readonly storey: number;

  constructor(navMesh: NavMesh, polygons: readonly NodeRef[], solids: Solids, settings: Settings) {
    this.size = SIZE * scaleOf(settings);
    this.storey = 0.8 * settings.height;
    for (const polygon of polygons) this.cover(navMesh, polygon);
    this.neighbours = new Int32Array(4 * this.count).fill(-1);
    this.visits = new Uint32Array(this.count);
    for (let cell = 0; cell < this.count; cell++) this.join(cell, solids, settings);
  }

  get count(): number {
    return this.polygons.length;
  }

  footingOf(cell: number): Footing {
    return { position: this.spots.slice(3 * cell, 3 * cell + 3) as Point, polygon: this.polygons[cell] };
  }

  middleOf(cell: number): Point {
    const [x, y, z] = this.spots.slice(3 * cell, 3 * cell + 3);
    return [Math.round(x / this.size) * this.size, y, Math.round(z / this.size) * this.size];
  }

  /** The cell under a pair of feet, or -1. */
  at(x: number, y: number, z: number): number {
    let cell = this.columns.get(this.columnOf(x, z)) ?? -1;
    while (cell >= 0 && Math.abs(this.spots[3 * cell + 1] - y) > this.storey) cell = this.earlier[cell];
    return cell;
  }

  /** How far a cell's spot is from a point, seen from above. */
  distance(cell: number, x: number, z: number): number {
    return Math.sqrt((this.spots[3 * cell] - x) ** 2 + (this.spots[3 * cell + 2] - z) ** 2);
  }

  /** Goes out over the ground from a cell, nearest first, and on from each cell for which `visit` returns true. */
  spread(from: number, visit: (cell: number, steps: number) => boolean): void {
    const { visits, neighbours } = this;
    visits[from] = ++this.spreads;
    for (let ring = [from], steps = 0; ring.length > 0; steps++) {
      const next: number[] = [];
      for (const cell of ring) {
        if (!visit(cell, steps)) continue;
        for (let side = 4 * cell; side < 4 * cell + 4; side++) {
          if (neighbours[side] < 0 || visits[neighbours[side]] === this.spreads) continue;
          visits[neighbours[side]] = this.spreads;
          next.push(neighbours[side]);
        }
      }
      ring = next;
    }
  }

  private columnOf(x: number, z: number): number {
    // Wrapped, so that the key stays a small integer. No survey is so wide that two columns meet.
    return ((Math.round(x / this.size) & 0x7fff) << 15) | (Math.round(z / this.size) & 0x7fff);
  }

  private cover(navMesh: NavMesh, polygon: NodeRef): void {
    const { size, spots } = this;
    const corners = cornersOf(navMesh, polygon);
    const [[left, right], [near, far]] = [0, 2].map((axis) =>
      [Math.min, Math.max].map((end) => Math.round(end(...corners.map((corner) => corner[axis])) / size)),
    );
    const nearest = createGetClosestPointOnPolyResult();
    for (let x = left; x <= right; x++) {
      for (let z = near; z <= far; z++) {
        const { position, isOverPoly } = getClosestPointOnPoly(nearest, navMesh, polygon, [
          x * size,
          corners[0][1],
          z * size,
        ]);
        const column = this.columnOf(position[0], position[2]);
        if (!isOverPoly && column !== this.columnOf(x * size, z * size)) continue;
        let cell = this.at(...position);
        if (cell < 0) {
          cell = this.earlier.push(this.columns.get(column) ?? -1) - 1;
          this.columns.set(column, cell);
        } else if (!isOverPoly) continue;
        for (let axis = 0; axis < 3; axis++) spots[3 * cell + axis] = position[axis];
        this.polygons[cell] = polygon;
        this.isAtEdge[cell] = !isOverPoly;
      }
    }
  }

  private join(cell: number, solids: Solids, { step, slope }: Settings): void {
    const [x, y, z] = this.middleOf(cell);
    const waistOf = (of: number): Point => [
      this.spots[3 * of],
      this.spots[3 * of + 1] + this.storey / 2,
      this.spots[3 * of + 2],
    ];
    const steepest = step + 1.5 * this.size * Math.tan((slope * Math.PI) / 180);
    for (let side = 0; side < 2; side++) {
      const other = this.at(x + SIDES[side][0] * this.size, y, z + SIDES[side][1] * this.size);
      if (other < 0 || Math.abs(this.spots[3 * other + 1] - y) > steepest) continue;
      if ((this.isAtEdge[cell] || this.isAtEdge[other]) && solids.cast(waistOf(cell), waistOf(other)) < 1) continue;
      this.neighbours[4 * cell + side] = other;
      this.neighbours[4 * other + side + 2] = cell;
    }
  }
}
