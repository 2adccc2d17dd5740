import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";

const DIVISIONS = 4;
const NONE: readonly number[] = [];

/** By geometry, which instances and clones share. */
const outlines = /* @__PURE__ */ new WeakMap<object, readonly number[]>();

/** A mesh's bounds in its own space, apart from any thin instances: the least x, y and z, then the greatest. */
export function boxOf(mesh: AbstractMesh): number[] {
  const { minimum, maximum } = (mesh.hasThinInstances && mesh.geometry?.extend) || mesh.getBoundingInfo();
  return [...minimum.asArray(), ...maximum.asArray()];
}

/**
 * Up to 64 boxes that hug a mesh's triangles, six numbers each. They leave out the air under a tree's crown or an
 * arch, and unlike the triangles they do not flicker through leaves. A mesh that deforms has none.
 */
export function outlineOf(mesh: AbstractMesh): readonly number[] {
  const { geometry } = mesh;
  if (!geometry || mesh.skeleton) return NONE;
  let outline = outlines.get(geometry);
  if (!outline) outlines.set(geometry, (outline = trace(mesh)));
  return outline;
}

function trace(mesh: AbstractMesh): number[] {
  const positions = mesh.getVerticesData("position") ?? [];
  const indices = mesh.getIndices() ?? [];
  const bounds = boxOf(mesh);
  const boxes = new Map<number, number[]>();
  for (let corner = 0; corner + 2 < indices.length; corner += 3) {
    const values = [0, 1, 2].map((axis) => [0, 1, 2].map((step) => positions[indices[corner + step] * 3 + axis]));
    const cell = values.reduce((key, [a, b, c], axis) => {
      const share = ((a + b + c) / 3 - bounds[axis]) / (bounds[axis + 3] - bounds[axis]) || 0;
      return key * DIVISIONS + Math.min(Math.floor(share * DIVISIONS), DIVISIONS - 1);
    }, 0);
    const box = boxes.get(cell) ?? [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
    values.forEach((along, axis) => {
      box[axis] = Math.min(box[axis], ...along);
      box[axis + 3] = Math.max(box[axis + 3], ...along);
    });
    boxes.set(cell, box);
  }
  return [...boxes.values()].flat();
}
