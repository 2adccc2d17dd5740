import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { CameraPose } from "babylon-gameplay-cameras";
import type { Point } from "../../../level/src/index.js";
import type { MeshSet, Solids } from "../solids.js";

/** What a pose shows of the level. */
export class Picture {
  readonly position: Point = [0, 0, 0];
  /** Its rows are right, up and forward. */
  private readonly axes = new Matrix();
  private readonly local = [new Vector3(), new Vector3(), new Vector3()];
  private readonly eye: Point = [0, 0, 0];
  private slope = 1;

  constructor(
    private readonly pose: CameraPose,
    private readonly solids: Solids,
    private readonly aspectRatio: number,
  ) {}

  /** Takes in the pose as it is now. */
  update(): void {
    this.pose.position.toArray(this.position);
    this.pose.rotation.toRotationMatrix(this.axes);
    this.slope = Math.tan((this.pose.fov * Math.PI) / 360);
  }

  isOnScreen(point: Point): boolean {
    const { x, y, z } = this.toLocal(point, 0, this.local[0]);
    const { far, orthoHeight, orthoWeight } = this.pose;
    const half = z * this.slope * (1 - orthoWeight) + (orthoHeight / 2) * orthoWeight;
    return z > 0 && (far === 0 || z < far) && Math.abs(y) <= half && Math.abs(x) <= half * this.aspectRatio;
  }

  /** The first mesh on the line of sight from a point to the near plane, or -1. */
  meshBefore(point: Point, meshes: MeshSet): number {
    const { eye, position, solids, pose } = this;
    const { z: depth } = this.toLocal(point, 0, this.local[0]);
    for (let axis = 0; axis < 3; axis++) {
      const toEye =
        (position[axis] - point[axis]) * (1 - pose.orthoWeight) - this.axes.m[8 + axis] * depth * pose.orthoWeight;
      eye[axis] = point[axis] + toEye * Math.max(1 - pose.near / depth, 0);
    }
    return solids.cast(point, eye, meshes) < 1 ? solids.meshOf[solids.hit] : -1;
  }

  /** A mesh that the near plane cuts, or -1. An orthographic one is as large as the view, and is meant to cut. */
  meshAtNearPlane(meshes: MeshSet): number {
    const { solids, pose, position } = this;
    if (pose.orthoWeight > 0) return -1;
    const height = pose.near * this.slope;
    const width = height * this.aspectRatio;
    const reach = Math.sqrt(pose.near ** 2 + height ** 2 + width ** 2);
    let found = -1;
    solids.someNear(position[0], position[1], position[2], reach, reach, (triangle) => {
      if (meshes[solids.meshOf[triangle]] && this.cuts(triangle, width, height)) found = solids.meshOf[triangle];
      return found >= 0;
    });
    return found;
  }

  /** A triangle crosses the near plane in a line. This says whether that line enters the picture. */
  private cuts(triangle: number, width: number, height: number): boolean {
    const { local } = this;
    for (let corner = 0; corner < 3; corner++)
      this.toLocal(this.solids.corners, 9 * triangle + 3 * corner, local[corner]).z -= this.pose.near;
    if (local[0].z < 0 === local[1].z < 0 && local[1].z < 0 === local[2].z < 0) return false;
    const [a, b] = local.flatMap((from, corner) => {
      const to = local[(corner + 1) % 3];
      return from.z < 0 === to.z < 0 ? [] : [Vector3.Lerp(from, to, from.z / (from.z - to.z))];
    });
    const [dx, dy] = [b.x - a.x, b.y - a.y];
    return (
      Math.abs(a.x + b.x) <= 2 * width + Math.abs(dx) &&
      Math.abs(a.y + b.y) <= 2 * height + Math.abs(dy) &&
      Math.abs(a.x * dy - a.y * dx) <= width * Math.abs(dy) + height * Math.abs(dx)
    );
  }

  private toLocal(points: ArrayLike<number>, at: number, result: Vector3): Vector3 {
    const { m } = this.axes;
    const x = points[at] - this.position[0];
    const y = points[at + 1] - this.position[1];
    const z = points[at + 2] - this.position[2];
    return result.set(x * m[0] + y * m[1] + z * m[2], x * m[4] + y * m[5] + z * m[6], x * m[8] + y * m[9] + z * m[10]);
  }
}
