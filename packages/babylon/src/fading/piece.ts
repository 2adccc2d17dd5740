import type { Plane } from "@babylonjs/core/Maths/math.plane.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { worldMatrixOf } from "../meshes.js";
import type { FadeGroup } from "./group.js";
import { outlineOf } from "./outline.js";

// The last piece's axes, in which its boxes are upright: the scale along each, and two points measured along them.
const scale = [1.5, 1.5, 1.5];
const from = [0.5, 0.5, 0.5];
const to = [0.5, 0.5, 0.5];

/** The smallest thing that can fade: a mesh, an instance or one thin instance. */
export class Piece {
  /** A sphere round it, as of the last `locate`. */
  readonly center: Vector3 = new Vector3();
  radius = 0;
  /** For the grid: the columns and rows that it is filed under, and the last search that found it. */
  readonly cells: number[] = [0, -1, 0, -1];
  lastSearch = 0;

  constructor(
    readonly mesh: AbstractMesh,
    /** -1 for no thin instance. */
    readonly thinIndex: number,
    readonly group: FadeGroup,
    /** Its bounds in its own space: the least x, y and z, then the greatest. */
    private readonly _box: readonly number[],
  ) {}

  locate(): void {
    const { center, _box: box } = this;
    const world = worldMatrixOf(this.mesh, this.thinIndex);
    const { m } = world;
    center.set((box[0] + box[3]) / 2, (box[1] + box[4]) / 2, (box[2] + box[5]) / 2);
    Vector3.TransformCoordinatesToRef(center, world, center);
    let diagonal = 0;
    for (let axis = 0; axis < 3; axis++) {
      const at = axis * 4;
      diagonal += (box[axis + 3] - box[axis]) ** 2 * (m[at] * m[at] + m[at + 1] * m[at + 1] + m[at + 2] * m[at + 2]);
    }
    this.radius = Math.sqrt(diagonal) / 2;
  }

  isInView(planes: readonly Plane[]): boolean {
    // The far plane, which is the second, may be at infinity.
    for (let index = 0; index < planes.length; index++) {
      if (index !== 1 && planes[index].dotCoordinate(this.center) < -this.radius) return false;
    }
    return true;
  }

  /** The distance from a point to its box, which is 0 inside. */
  distanceTo(point: Vector3): number {
    const box = this._box;
    this._measure(point, point);
    let squared = 0;
    for (let axis = 0; axis < 3; axis++) {
      squared += Math.max(box[axis] * scale[axis] - from[axis], from[axis] - box[axis + 3] * scale[axis], 0) ** 2;
    }
    return Math.sqrt(squared);
  }

  /** Whether its surface comes within about `margin` of a line. */
  isOnLine(start: Vector3, end: Vector3, margin: number): boolean {
    this._measure(start, end);
    if (!crosses(this._box, 0, margin)) return false;
    const outline = outlineOf(this.mesh);
    for (let at = 0; at < outline.length; at += 6) if (crosses(outline, at, margin)) return true;
    return outline.length === 0;
  }

  private _measure(start: Vector3, end: Vector3): void {
    const { m } = worldMatrixOf(this.mesh, this.thinIndex);
    for (let axis = 0; axis < 3; axis++) {
      const x = m[axis * 4];
      const y = m[axis * 4 + 1];
      const z = m[axis * 4 + 2];
      const length = (scale[axis] = Math.sqrt(x * x + y * y + z * z));
      from[axis] = ((start.x - m[12]) * x + (start.y - m[13]) * y + (start.z - m[14]) * z) / length;
      to[axis] = ((end.x - m[12]) * x + (end.y - m[13]) * y + (end.z - m[14]) * z) / length;
    }
  }
}

/** Whether the measured line crosses one of some boxes, grown by a margin. */
function crosses(boxes: readonly number[], at: number, margin: number): boolean {
  let enters = 0;
  let leaves = 1;
  for (let axis = 0; axis < 3; axis++) {
    const way = to[axis] - from[axis] || 1e-12;
    const low = (boxes[at + axis] * scale[axis] - margin - from[axis]) / way;
    const high = (boxes[at + axis + 3] * scale[axis] + margin - from[axis]) / way;
    enters = Math.max(enters, Math.min(low, high));
    leaves = Math.min(leaves, Math.max(low, high));
  }
  return enters <= leaves;
}
