import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { PhysicsMotionType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import { PhysicsShapeMesh } from "@babylonjs/core/Physics/v2/physicsShape.js";

const MOST_TRIANGLES = 2_000_000;
// Babylon's fill modes.
const TRIANGLES = 0;
const STRIP = 7;
const FAN = 8;

/** Nine numbers a triangle, in scene coordinates, with (b − a) × (c − a) pointing out of the solid. */
export type Triangles = Float32Array;

/** Gives each mesh a static body, and returns the triangles of each. */
export function addColliders(meshes: readonly AbstractMesh[]): Triangles[] {
  const count = meshes.reduce((sum, mesh) => sum + (cornersOf(mesh).length / 3) * placesOf(mesh).length, 0);
  if (count > MOST_TRIANGLES) {
    const [has, limit] = [count, MOST_TRIANGLES].map((number) => number.toLocaleString("en"));
    throw new Error(`It has ${has} triangles, counting each copy of a mesh, and the limit is ${limit}.`);
  }
  return meshes.flatMap((mesh) => {
    const triangles = trianglesOf(mesh);
    if (!triangles.every(Number.isFinite)) throw new Error(`The mesh "${mesh.name}" has damaged vertices.`);
    if (triangles.length === 0) return [];
    addBody(mesh, triangles);
    return [triangles];
  });
}

/** A body cannot be mirrored or sheared as a node can, so its shape is made in scene coordinates. */
function addBody(mesh: AbstractMesh, triangles: Triangles): void {
  const scene = mesh.getScene();
  const model = new Mesh("collider", scene);
  model.setVerticesData("position", triangles);
  model.setIndices(Uint32Array.from({ length: triangles.length / 3 }, (_, index) => index));
  const shape = new PhysicsShapeMesh(model, scene);
  model.dispose();

  const holder = new TransformNode(`${mesh.name} collider`, scene);
  const body = new PhysicsBody(holder, PhysicsMotionType.STATIC, false, scene);
  body.shape = shape;
  body.disableSync = true;
  // Under the mesh, the body takes on the camera markup of the mesh and its ancestors.
  holder.parent = mesh;
  holder.freezeWorldMatrix(Matrix.Identity());
}

function trianglesOf(mesh: AbstractMesh): Triangles {
  const positions = mesh.getPositionData(true, true) ?? [];
  const corners = cornersOf(mesh);
  const places = placesOf(mesh);
  const triangles = new Float32Array(3 * corners.length * places.length);
  const point = new Vector3();
  places.forEach((place, copy) => {
    const order = place.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
    for (let at = 0; at < corners.length; at++) {
      point.fromArray(positions, 3 * corners[at - (at % 3) + order[at % 3]]);
      Vector3.TransformCoordinatesToRef(point, place, point).toArray(triangles, 3 * (copy * corners.length + at));
    }
  });
  return triangles;
}

function placesOf(mesh: AbstractMesh): Matrix[] {
  const world = mesh.computeWorldMatrix(true);
  if (!(mesh instanceof Mesh && mesh.hasThinInstances)) return [world];
  return mesh.thinInstanceGetWorldMatrices().map((local) => local.multiply(world));
}

/** Three vertex numbers for each triangle. Lines and points have none. */
function cornersOf(mesh: AbstractMesh): number[] {
  const indices = mesh.getIndices();
  const list = indices?.length ? [...indices] : Array.from({ length: mesh.getTotalVertices() }, (_, index) => index);
  switch (mesh.material?.fillMode ?? TRIANGLES) {
    case TRIANGLES:
      return list.slice(0, list.length - (list.length % 3));
    case STRIP:
      return list.slice(2).flatMap((last, at) => [list[at + (at % 2)], list[at + 1 - (at % 2)], last]);
    case FAN:
      return list.slice(2).flatMap((last, at) => [list[0], list[at + 1], last]);
    default:
      return [];
  }
}
