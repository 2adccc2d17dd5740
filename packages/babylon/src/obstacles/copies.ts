import type { InstancedMesh } from "@babylonjs/core/Meshes/instancedMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Node } from "@babylonjs/core/node.js";

const loadedInstances = /* @__PURE__ */ new WeakMap<Mesh, InstancedMesh[]>();

/** The glTF loader makes instances of any mesh that is used twice. They are nodes in their own right, not copies. */
const isLoaded = (node: Node): boolean => !!(node._internalMetadata as { gltf?: unknown } | undefined)?.gltf;

/**
 * The nodes whose markup an instance takes over, the weaker first. Other copies are handed the metadata by Babylon.
 *
 * Babylon copies an instance by making another of the same mesh. Only the id, and at first the position, tell of which.
 */
export function originalsOf(node: Node): Node[] {
  const { sourceMesh, id, name, position } = node as InstancedMesh;
  if (!sourceMesh || isLoaded(node)) return [];
  // An asset container makes its instances from a clone of the mesh.
  for (let mesh: Mesh | null = sourceMesh; mesh; mesh = mesh.source) {
    if (!loadedInstances.has(mesh)) loadedInstances.set(mesh, mesh.instances.filter(isLoaded));
    const namesakes = [mesh, ...(loadedInstances.get(mesh) ?? [])].filter((other) => other.id === id);
    const original = namesakes.find((other) => other.position.equals(position)) ?? namesakes[0];
    if (original) return [holderOf(original, node)];
  }
  const cloned = name !== id && sourceMesh.instances.find((other) => other.name === id);
  return [holderOf(sourceMesh, node), cloned || []].flat();
}

/** A glTF node with several materials keeps its extras, and has a child mesh for each. A copy may be under it already. */
function holderOf(original: Node, copy: Node): Node {
  const { parent } = original;
  const isPrimitive = parent && isLoaded(original) && /_primitive\d+$/.test(original.name);
  return isPrimitive && parent.metadata !== copy.parent?.metadata ? parent : original;
}
