import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { LevelMesh, Point } from "../../level/src/index.js";

const LEAF_SIZE = 6;

/** For each mesh, 1 if a query sees it. */
export type MeshSet = Uint8Array;

/** The level's triangles in a tree of boxes. The survey judges by this, and never by what Havok told the camera. */
export class Solids {
  /** Nine numbers a triangle. */
  readonly corners: Float32Array;
  readonly meshOf: Uint32Array;
  /** The triangle that the last `cast` met, and whether from behind. */
  hit = -1;
  isHitBehind = false;

  private readonly order: Uint32Array;
  /** Six numbers a node. */
  private readonly boxes: number[] = [];
  /** Two numbers a node: a leaf's range of `order`, or else -1 and the second child. The first child comes next. */
  private readonly ranges: number[] = [];
  private readonly stack: number[] = [];

  constructor(readonly meshes: readonly LevelMesh[]) {
    this.corners = new Float32Array(meshes.reduce((sum, { triangles }) => sum + triangles.length, 0));
    this.meshOf = new Uint32Array(this.corners.length / 9);
    let at = 0;
    meshes.forEach(({ triangles }, mesh) => {
      this.corners.set(triangles, at);
      this.meshOf.fill(mesh, at / 9, (at += triangles.length) / 9);
    });
    this.order = this.meshOf.map((_, index) => index);
    this.split(0, this.order.length);
  }

  select(isIn: (mesh: LevelMesh) => boolean): MeshSet {
    return Uint8Array.from(this.meshes, (mesh) => Number(isIn(mesh)));
  }

  /** Visits the triangles that may meet a box, until `visit` returns true. Says whether it did. */
  someNear(
    x: number,
    y: number,
    z: number,
    reach: number,
    rise: number,
    visit: (triangle: number) => boolean,
  ): boolean {
    const { boxes, ranges, order } = this;
    const stack = [0];
    while (stack.length > 0) {
      const node = stack.pop()!;
      const at = 6 * node;
      if (boxes[at] > x + reach || boxes[at + 3] < x - reach || boxes[at + 2] > z + reach) continue;
      if (boxes[at + 5] < z - reach || boxes[at + 1] > y + rise || boxes[at + 4] < y - rise) continue;
      const first = ranges[2 * node];
      const last = ranges[2 * node + 1];
      if (first < 0) stack.push(node + 1, last);
      else for (let index = first; index < last; index++) if (visit(order[index])) return true;
    }
    return false;
  }

  /** The share of the way between two points at which a triangle first lies, from either side: 1 if none does. */
  cast(from: Point, to: Point, meshes?: MeshSet): number {
    const { boxes, ranges, order, stack, meshOf } = this;
    let nearest = 1;
    this.hit = -1;
    stack.push(0);
    while (stack.length > 0) {
      const node = stack.pop()!;
      let enter = 0;
      let leave = nearest;
      for (let axis = 0; axis < 3 && enter <= leave; axis++) {
        const step = to[axis] - from[axis] || 1e-30;
        const low = (boxes[6 * node + axis] - 1e-4 - from[axis]) / step;
        const high = (boxes[6 * node + axis + 3] + 1e-4 - from[axis]) / step;
        enter = Math.max(enter, Math.min(low, high));
        leave = Math.min(leave, Math.max(low, high));
      }
      if (enter > leave) continue;
      const first = ranges[2 * node];
      const last = ranges[2 * node + 1];
      if (first < 0) stack.push(node + 1, last);
      else {
        for (let index = first; index < last; index++)
          if (!meshes || meshes[meshOf[order[index]]]) nearest = this.meet(order[index], from, to, nearest);
      }
    }
    return nearest;
  }

  /** The mesh of the triangle that is nearest to a point, or -1 if there is none within reach. */
  nearestMesh(point: Point, reach: number, meshes: MeshSet): number {
    const [place, a, b, c, foot] = [Vector3.FromArray(point), ...[0, 1, 2, 3].map(() => new Vector3())];
    let found = -1;
    let least = reach;
    this.someNear(...point, reach, reach, (triangle) => {
      if (!meshes[this.meshOf[triangle]]) return false;
      [a, b, c].forEach((corner, index) => corner.fromArray(this.corners, 9 * triangle + 3 * index));
      const distance = Vector3.ProjectOnTriangleToRef(place, a, b, c, foot);
      if (distance < least) [least, found] = [distance, this.meshOf[triangle]];
      return false;
    });
    return found;
  }

  /** Möller and Trumbore's test, which notes a hit that is nearer than `nearest`. */
  private meet(triangle: number, from: Point, to: Point, nearest: number): number {
    const { corners: c } = this;
    const at = 9 * triangle;
    // prettier-ignore
    const dx = to[0] - from[0], dy = to[1] - from[1], dz = to[2] - from[2],
      ux = c[at + 3] - c[at], uy = c[at + 4] - c[at + 1], uz = c[at + 5] - c[at + 2],
      vx = c[at + 6] - c[at], vy = c[at + 7] - c[at + 1], vz = c[at + 8] - c[at + 2],
      sx = from[0] - c[at], sy = from[1] - c[at + 1], sz = from[2] - c[at + 2],
      px = dy * vz - dz * vy, py = dz * vx - dx * vz, pz = dx * vy - dy * vx,
      qx = sy * uz - sz * uy, qy = sz * ux - sx * uz, qz = sx * uy - sy * ux;
    const facing = ux * px + uy * py + uz * pz;
    const alongU = (sx * px + sy * py + sz * pz) / facing;
    const alongV = (dx * qx + dy * qy + dz * qz) / facing;
    const share = (vx * qx + vy * qy + vz * qz) / facing;
    if (!(Math.min(alongU, alongV, 1 - alongU - alongV) >= -1e-6 && share >= 0 && share < nearest)) return nearest;
    this.hit = triangle;
    this.isHitBehind = facing < 0;
    return share;
  }

  /** Adds the node for a range of `order`, halved across the widest spread of its triangles. */
  private split(first: number, last: number): void {
    const { corners, order, ranges } = this;
    const middleOf = (index: number, axis: number): number => {
      const at = 9 * order[index] + axis;
      return corners[at] + corners[at + 3] + corners[at + 6];
    };
    const box = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
    const middles = [...box];
    for (let index = first; index < last; index++) {
      for (let axis = 0; axis < 3; axis++) {
        const at = 9 * order[index] + axis;
        box[axis] = Math.min(box[axis], corners[at], corners[at + 3], corners[at + 6]);
        box[axis + 3] = Math.max(box[axis + 3], corners[at], corners[at + 3], corners[at + 6]);
        middles[axis] = Math.min(middles[axis], middleOf(index, axis));
        middles[axis + 3] = Math.max(middles[axis + 3], middleOf(index, axis));
      }
    }
    const node = ranges.push(first, last) - 2;
    this.boxes.push(...box);
    if (last - first <= LEAF_SIZE) return;

    const spreads = [0, 1, 2].map((axis) => middles[axis + 3] - middles[axis]);
    const axis = spreads.indexOf(Math.max(...spreads));
    let half = first;
    for (let index = first; index < last; index++) {
      if (middleOf(index, axis) >= middles[axis] + spreads[axis] / 2) continue;
      const triangle = order[index];
      order[index] = order[half];
      order[half++] = triangle;
    }
    if (half === first || half === last) half = (first + last) >> 1;
    this.split(first, half);
    ranges[node] = -1;
    ranges[node + 1] = ranges.length / 2;
    this.split(half, last);
  }
}
