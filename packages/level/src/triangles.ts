import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Primitive, type Node } from "@gltf-transform/core";
import type { InstancedMesh } from "@gltf-transform/extensions";
import type { LevelMesh } from "./level.js";
import type { Placements } from "./nodes.js";
import { countTriangles } from "./structure.js";
import { applySkin, shapedVertices } from "./vertices.js";

/** The triangles of a node's mesh, in the scene. A corner that the file lacks is NaN. */
export function trianglesOf(node: Node, placements: Placements): Pick<LevelMesh, "triangles" | "copies"> {
  const places = placesOf(node, placements.get(node)!.world);
  const primitives = node.getMesh()?.listPrimitives() ?? [];
  const parts = primitives
    .filter((primitive) => primitive.getAttribute("POSITION"))
    .map((primitive) => {
      const vertices = shapedVertices(node, primitive);
      return { vertices, corners: cornersOf(primitive), isInScene: applySkin(node, primitive, vertices, placements) };
    });

  const triangles = new Float32Array(3 * places.length * parts.reduce((sum, { corners }) => sum + corners.length, 0));
  const point = new Vector3();
  let filled = 0;
  for (const place of places) {
    const order = place.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
    for (const { vertices, corners, isInScene } of parts) {
      for (let at = 0; at < corners.length; at++, filled += 3) {
        point.fromArray(vertices, 3 * corners[at - (at % 3) + order[at % 3]]);
        if (!isInScene) Vector3.TransformCoordinatesToRef(point, place, point);
        point.toArray(triangles, filled);
      }
    }
  }
  return { triangles, copies: places.length };
}

function placesOf(node: Node, world: Matrix): Matrix[] {
  const instances = node.getExtension<InstancedMesh>("EXT_mesh_gpu_instancing");
  const count = instances?.listAttributes()[0]?.getCount();
  if (!instances || !count) return [world];
  return Array.from({ length: count }, (_, index) => {
    const read = (name: string, rest: number[]): number[] =>
      instances.getAttribute(name)?.getElement(index, []) ?? rest;
    return Matrix.Compose(
      Vector3.FromArray(read("SCALE", [1, 1, 1])),
      Quaternion.FromArray(read("ROTATION", [0, 0, 0, 1])),
      Vector3.FromArray(read("TRANSLATION", [0, 0, 0])),
    ).multiply(world);
  });
}

/** Three vertex numbers for each triangle. */
function cornersOf(primitive: Primitive): Uint32Array {
  const mode = primitive.getMode();
  const indices = primitive.getIndices()?.getArray();
  const count = countTriangles(mode, indices?.length ?? primitive.getAttribute("POSITION")!.getCount());
  const corners = new Uint32Array(3 * count);
  for (let at = 0; at < corners.length; at++) {
    const listed = placeInList(mode, Math.floor(at / 3), at % 3);
    corners[at] = indices ? indices[listed] : listed;
  }
  return corners;
}

function placeInList(mode: number, triangle: number, corner: number): number {
  if (mode === Primitive.Mode.TRIANGLES) return 3 * triangle + corner;
  if (mode === Primitive.Mode.TRIANGLE_FAN) return corner === 0 ? 0 : triangle + corner;
  // Every other triangle of a strip runs the other way round.
  return triangle + (triangle % 2 === 1 && corner < 2 ? 1 - corner : corner);
}
