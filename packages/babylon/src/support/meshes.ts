import type { Material } from "@babylonjs/core/Materials/material.js";
import { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { InstancedMesh } from "@babylonjs/core/Meshes/instancedMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { Node } from "@babylonjs/core/node.js";

const thinMatrix = /* @__PURE__ */ new Matrix();
const lackDefaultMaterial = /* @__PURE__ */ new WeakSet<object>();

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
  return thinIndex < 0 ? world : thinMatrixOf(node, thinIndex).multiplyToRef(world, thinMatrix);
}

/** A thin instance's matrix within its mesh. Good until the next call. */
export function thinMatrixOf(node: Node, thinIndex: number): Matrix {
  const data = (node as Mesh)._thinInstanceDataStorage?.matrixData;
  return data ? Matrix.FromArrayToRef(data, thinIndex * 16, thinMatrix) : thinMatrix.copyFrom(Matrix.IdentityReadOnly);
}

/** What a part of a mesh is drawn with. A scene that is never drawn may have no default material to give. */
export function materialOf(part: SubMesh): Material | null {
  const mesh = part.getRenderingMesh();
  if (!mesh.material && lackDefaultMaterial.has(mesh.getScene())) return null;
  try {
    return part.getMaterial();
  } catch {
    lackDefaultMaterial.add(mesh.getScene());
    return null;
  }
}

/** The mesh that draws a mesh: an instance's source, or else itself. */
export function sourceOf(mesh: AbstractMesh): Mesh {
  return (mesh as InstancedMesh).sourceMesh ?? mesh;
}

/** Babylon's cached world matrix can be a frame old. This renews it if the node or an ancestor has moved. */
export function syncWorldMatrix(node: Node): void {
  for (let part: Node | null = node; part; part = part.parent) {
    if (!part.isSynchronized()) return void node.computeWorldMatrix(true);
  }
}
