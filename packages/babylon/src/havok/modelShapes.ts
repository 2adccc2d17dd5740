import { type Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Handle, Havok, Triple } from "./plugin.js";

const THINNEST_BOX = 0.01;

/** A mesh, with the matrix that takes its vertices into the shape's space. */
export type ModelPart = readonly [mesh: AbstractMesh, toShape: Matrix];

/** Makes one Havok shape from some meshes. Gives nothing if they have no triangles. */
export function createModelShape(havok: Havok, kind: string, parts: readonly ModelPart[]): Handle | undefined {
  const points: number[] = [];
  const triangles: number[] = [];
  const point = new Vector3();
  const min = new Vector3().setAll(Infinity);
  const max = min.negate();
  for (const [mesh, toShape] of parts) {
    const positions = mesh.getVerticesData("position") ?? [];
    const indices = mesh.getIndices();
    const first = points.length / 3;
    for (let at = 0; at < positions.length; at += 3) {
      Vector3.TransformCoordinatesToRef(Vector3.FromArrayToRef(positions, at, point), toShape, point);
      points.push(point.x, point.y, point.z);
      min.minimizeInPlace(point);
      max.maximizeInPlace(point);
    }
    const corners = indices?.length || positions.length / 3;
    for (let at = 0; at < corners - (corners % 3); at++) triangles.push(first + (indices?.length ? indices[at] : at));
  }
  if (triangles.length === 0 || !Number.isFinite(max.subtract(min).length())) return undefined;
  if (kind === "box") {
    const size = max.subtract(min).maximizeInPlaceFromFloats(THINNEST_BOX, THINNEST_BOX, THINNEST_BOX);
    return havok.HP_Shape_CreateBox(
      Vector3.Center(min, max).asArray() as Triple,
      [0, 0, 0, 1],
      size.asArray() as Triple,
    )[1];
  }

  const pointsAt = havok._malloc((points.length + triangles.length) * 4);
  const trianglesAt = pointsAt + points.length * 4;
  new Float32Array(havok.HEAPU8.buffer, pointsAt, points.length).set(points);
  new Int32Array(havok.HEAPU8.buffer, trianglesAt, triangles.length).set(triangles);
  const [, shape] =
    kind === "hull"
      ? havok.HP_Shape_CreateConvexHull(pointsAt, points.length / 3)
      : havok.HP_Shape_CreateMesh(pointsAt, points.length / 3, trianglesAt, triangles.length / 3);
  havok._free(pointsAt);
  return shape[0] ? shape : undefined;
}
