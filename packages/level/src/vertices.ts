import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Accessor, Node, Primitive } from "@gltf-transform/core";
import type { Placements } from "./nodes.js";

/** A primitive's vertices in its node's space, with its shape keys at their set weights. */
export function shapedVertices(node: Node, primitive: Primitive): Float32Array {
  const vertices = numbersOf(primitive.getAttribute("POSITION")!);
  const weights = node.getWeights().length > 0 ? node.getWeights() : node.getMesh()!.getWeights();
  primitive.listTargets().forEach((target, index) => {
    const offsets = target.getAttribute("POSITION");
    if (offsets && weights[index])
      numbersOf(offsets).forEach((offset, at) => (vertices[at] += weights[index] * offset));
  });
  return vertices;
}

/** Moves the vertices to where the joints hold them, in the scene. Returns false if the primitive has no skin. */
export function applySkin(node: Node, primitive: Primitive, vertices: Float32Array, placements: Placements): boolean {
  const skin = node.getSkin();
  const sets = [0, 1].flatMap((set) => {
    const [joints, weights] = [primitive.getAttribute(`JOINTS_${set}`), primitive.getAttribute(`WEIGHTS_${set}`)];
    return joints && weights ? [{ joints: numbersOf(joints), weights: numbersOf(weights) }] : [];
  });
  if (!skin || sets.length === 0) return false;

  const poses = skin.listJoints().map((joint, index) => {
    const unbind = skin.getInverseBindMatrices()?.getElement(index, []) ?? Matrix.IdentityReadOnly.m;
    return Matrix.FromArray(unbind).multiply((placements.get(joint) ?? placements.get(node)!).world);
  });
  const [rest, moved, sum] = [new Vector3(), new Vector3(), new Vector3()];
  for (let vertex = 0; 3 * vertex < vertices.length; vertex++) {
    rest.fromArray(vertices, 3 * vertex);
    sum.setAll(0);
    for (const { joints, weights } of sets) {
      for (let at = 4 * vertex; at < 4 * vertex + 4; at++) {
        if (!weights[at]) continue;
        Vector3.TransformCoordinatesToRef(rest, poses[joints[at]], moved).scaleAndAddToRef(weights[at], sum);
      }
    }
    sum.toArray(vertices, 3 * vertex);
  }
  return true;
}

/** Quantised numbers come out as the fractions that they stand for. */
function numbersOf(accessor: Accessor): Float32Array {
  if (!accessor.getNormalized()) return new Float32Array(accessor.getArray()!);
  const size = accessor.getElementSize();
  const numbers = new Float32Array(size * accessor.getCount());
  const element: number[] = [];
  for (let index = 0; index < accessor.getCount(); index++)
    numbers.set(accessor.getElement(index, element), size * index);
  return numbers;
}
