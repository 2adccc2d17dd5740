import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Handle, Havok, Triple } from "./plugin.js";
import { checked } from "./status.js";

const THINNEST_BOX = 0.01;

/** A mesh, with the matrix that takes its vertices into the model's rigid frame. */
export interface ModelPart {
  readonly node: Node;
  readonly toFrame: Matrix;
}

/** A shape is made about its own middle, which may be far from the model's origin: Havok's numbers are 32-bit. */
export interface ModelShape {
  readonly handle: Handle;
  readonly center: Vector3;
  readonly radius: number;
}

/** Makes one Havok shape from some meshes, or nothing if they have no extent. A box keeps to the axes of `model`. */
export function createModelShape(
  havok: Havok,
  kind: string,
  model: Matrix,
  parts: readonly ModelPart[],
): ModelShape | undefined {
  const { m } = model;
  const isSheared = Math.abs(m[4] / m[5]) + (Math.abs(m[8]) + Math.abs(m[9])) / Math.abs(m[10]) > 1e-3;
  // Havok's boxes are square, so a sheared one is the hull of its corners.
  const unshear = kind === "box" && isSheared && model.determinant() ? Matrix.Invert(model) : undefined;
  let points: number[] = [];
  const triangles: number[] = [];
  const point = new Vector3();
  const min = new Vector3().setAll(Infinity);
  const max = min.negate();
  for (const { node, toFrame } of parts) {
    const positions = (node as AbstractMesh).getVerticesData("position") ?? [];
    const indices = (node as AbstractMesh).getIndices();
    const matrix = unshear ? toFrame.multiply(unshear) : toFrame;
    const first = points.length / 3;
    for (let at = 0; at < positions.length; at += 3) {
      Vector3.TransformCoordinatesToRef(point.fromArray(positions, at), matrix, point);
      points.push(point.x, point.y, point.z);
      min.minimizeInPlace(point);
      max.maximizeInPlace(point);
    }
    const corners = indices?.length || positions.length / 3;
    for (let at = 0; at < corners - (corners % 3); at++) triangles.push(first + (indices?.length ? indices[at] : at));
  }
  const size = max.subtract(min);
  let radius = size.length() / 2;
  if (triangles.length === 0 || radius === 0) return undefined;
  if (!Number.isFinite(points.reduce((sum, part) => sum + part))) throw new Error("Its vertices are not all finite.");
  const center = Vector3.Center(min, max);

  if (unshear) {
    Vector3.TransformCoordinatesToRef(center, model, center);
    points = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((corner) => {
      point.set((corner & 1 ? max : min).x, (corner & 2 ? max : min).y, (corner & 4 ? max : min).z);
      radius = Math.max(radius, Vector3.Distance(Vector3.TransformCoordinatesToRef(point, model, point), center));
      return point.asArray();
    });
  } else if (kind === "box") {
    const sides = size.asArray().map((side) => Math.max(side, THINNEST_BOX)) as Triple;
    return { handle: checked(havok.HP_Shape_CreateBox([0, 0, 0], [0, 0, 0, 1], sides)), center, radius };
  }

  const middle = center.asArray();
  const pointsAt = havok._malloc((points.length + triangles.length) * 4);
  if (!pointsAt) throw new Error("Havok is out of memory.");
  const trianglesAt = pointsAt + points.length * 4;
  new Float32Array(havok.HEAPU8.buffer, pointsAt, points.length).set(points.map((part, at) => part - middle[at % 3]));
  new Int32Array(havok.HEAPU8.buffer, trianglesAt, triangles.length).set(triangles);
  const answer =
    kind === "mesh"
      ? havok.HP_Shape_CreateMesh(pointsAt, points.length / 3, trianglesAt, triangles.length / 3)
      : havok.HP_Shape_CreateConvexHull(pointsAt, points.length / 3);
  havok._free(pointsAt);
  if (!checked(answer)[0]) throw new Error("Havok can make no shape of its vertices.");
  return { handle: answer[1], center, radius };
}
