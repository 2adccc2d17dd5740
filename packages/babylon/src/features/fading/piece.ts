import type { Plane } from "@babylonjs/core/Maths/math.plane.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { FACINGS, type Form } from "./form.js";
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
    private readonly _form: Form,
  ) {}

  locate(): void {
    const { center } = this;
    const { box } = this._form;
    const world = this._form.worldMatrix(this.thinIndex);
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
    // The mesh may reach far beyond its collider.
    if (!this._form.isSurface) return true;
    // The far plane, which is the second, may be at infinity.
    for (let index = 0; index < planes.length; index++) {
      if (index !== 1 && planes[index].dotCoordinate(this.center) < -this.radius) return false;
    }
    return true;
  }

  /** The distance from a point to its collider, or else to its box. It is 0 inside. */
  distanceTo(point: Vector3): number {
    const { box, slabs, collider } = this._form;
    this._measure(point, point);
    let distance = gapTo(box, 0);
    for (let at = 0; at < slabs.length; at += 2) {
      const reach = reachOf(from, at);
      distance = Math.max(distance, Math.max(slabs[at] - reach, reach - slabs[at + 1]) / reachPerMetre(at));
    }
    if (collider !== "mesh") return distance;
    const outline = outlineOf(this.mesh);
    for (let at = 0; at < outline.length; at += 6) distance = Math.min(at ? distance : Infinity, gapTo(outline, at));
    return distance;
  }

  /** Whether its surface comes within about `margin` of a line. */
  isOnLine(start: Vector3, end: Vector3, margin: number): boolean {
    this._measure(start, end);
    const { box, slabs, isSurface } = this._form;
    if (!crosses(box, 0, margin)) return false;
    if (!isSurface) return crossesHull(slabs, margin);
    const outline = outlineOf(this.mesh);
    for (let at = 0; at < outline.length; at += 6) if (crosses(outline, at, margin)) return true;
    return outline.length === 0;
  }

  private _measure(start: Vector3, end: Vector3): void {
    const { m } = this._form.worldMatrix(this.thinIndex);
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

/** The distance from the measured point to one of some boxes. */
function gapTo(boxes: readonly number[], at: number): number {
  let squared = 0;
  for (let axis = 0; axis < 3; axis++) {
    const low = boxes[at + axis] * scale[axis];
    squared += Math.max(low - from[axis], from[axis] - boxes[at + axis + 3] * scale[axis], 0) ** 2;
  }
  return Math.sqrt(squared);
}

/** How far a measured point is along the facing of a hull's slab, in the hull's own units. */
function reachOf(point: readonly number[], at: number): number {
  const facing = FACINGS[at / 2];
  return (point[0] * facing[0]) / scale[0] + (point[1] * facing[1]) / scale[1] + (point[2] * facing[2]) / scale[2];
}

function reachPerMetre(at: number): number {
  const facing = FACINGS[at / 2];
  return Math.sqrt((facing[0] / scale[0]) ** 2 + (facing[1] / scale[1]) ** 2 + (facing[2] / scale[2]) ** 2);
}

/** Whether the measured line crosses all of a hull's slabs at once, grown by a margin. */
function crossesHull(slabs: readonly number[], margin: number): boolean {
  let enters = 0;
  let leaves = 1;
  for (let at = 0; at < slabs.length; at += 2) {
    const start = reachOf(from, at);
    const way = reachOf(to, at) - start || 1e-12;
    const low = (slabs[at] - margin * reachPerMetre(at) - start) / way;
    const high = (slabs[at + 1] + margin * reachPerMetre(at) - start) / way;
    enters = Math.max(enters, Math.min(low, high));
    leaves = Math.min(leaves, Math.max(low, high));
  }
  return enters <= leaves;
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
