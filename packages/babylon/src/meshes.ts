import { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Node } from "@babylonjs/core/node.js";

const thinMatrix = /* @__PURE__ */ new Matrix();

/** Whether a node has geometry of its own. */
export function isDrawn(node: Node): node is AbstractMesh {
  return !node.isDisposed() && (node as AbstractMesh).getTotalVertices?.() > 0;
}

/** A node and its descendants. */
export function familyOf(node: Node): Node[] {
  return [node, ...node.getDescendants()];
}

export function thinCountOf(node: Node): number {
  return (node as Mesh).hasThinInstances ? (node as Mesh).thinInstanceCount : 0;
}

/** The world matrix of a node or, with an index of 0 or more, of one of its thin instances. Good until the next call. */
export function worldMatrixOf(node: Node, thinIndex: number): Matrix {
  const world = node.getWorldMatrix();
  const data = thinIndex < 0 ? null : (node as Mesh)._thinInstanceDataStorage.matrixData;
  return data ? Matrix.FromArrayToRef(data, thinIndex * 16, thinMatrix).multiplyToRef(world, thinMatrix) : world;
}

/** Babylon's cached world matrix can be a frame old. This renews it if the node or an ancestor has moved. */
export function syncWorldMatrix(node: Node): void {
  for (let part: Node | null = node; part; part = part.parent) {
    if (!part.isSynchronized()) return void node.computeWorldMatrix(true);
  }
}
