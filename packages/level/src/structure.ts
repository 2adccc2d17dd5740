import { Accessor, Primitive, type GLTF } from "@gltf-transform/core";
import { damaged, quoted } from "./faults.js";
import { checkTriangleCount, checkUnpackedSize } from "./limits.js";

const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;

/** How many triangles so many corners make. Lines and points make none. */
export function countTriangles(mode: number, corners: number): number {
  if (mode === TRIANGLES) return Math.floor(corners / 3);
  return mode === TRIANGLE_STRIP || mode === TRIANGLE_FAN ? Math.max(corners - 2, 0) : 0;
}

/** Leaves one scene: the default, or the first, or if there is none, one of all nodes that have no parent. */
export function chooseScene(json: GLTF.IGLTF, notes: string[]): void {
  const { scenes = [], nodes = [] } = json;
  const children = new Set(nodes.flatMap((node) => node.children ?? []));
  const roots = [...nodes.keys()].filter((index) => !children.has(index));
  const scene = scenes.length > 0 ? follow(scenes, json.scene ?? 0, "the file", "scene") : { nodes: roots };
  if (scenes.length > 1) {
    notes.push(`Of its ${scenes.length} scenes, only ${scene.name ? quoted(scene.name) : "the default"} is used.`);
  }
  json.scenes = [scene];
  json.scene = 0;
}

/** Finds what glTF Transform would pass over or misread, and applies the limits before anything is unpacked. */
export function checkStructure(json: GLTF.IGLTF): void {
  const triangles = countSceneTriangles(json);
  if (triangles === 0) throw new Error("Its scene has no triangles.");
  checkTriangleCount(triangles);

  const { accessors = [], bufferViews = [], buffers = [] } = json;
  bufferViews.forEach(({ buffer, byteOffset = 0, byteLength }, index) => {
    const owner = `buffer view ${index}`;
    const room = follow(buffers, buffer, owner, "buffer").byteLength;
    if (!(byteOffset + byteLength <= room)) throw damaged(`${owner} reaches past the end of its buffer`);
  });
  let unpacked = 0;
  accessors.forEach(({ bufferView, byteOffset = 0, count, type, componentType }, index) => {
    const size = Accessor.getElementSize(type) * Accessor.getComponentSize(componentType);
    unpacked += count * size;
    if (bufferView === undefined) return;
    const { byteLength, byteStride } = follow(bufferViews, bufferView, `accessor ${index}`, "buffer view");
    const end = byteOffset + (count - 1) * (byteStride || size) + size;
    if (!(end <= byteLength)) throw damaged(`accessor ${index} reaches past the end of its data`);
  });
  checkUnpackedSize(unpacked);
}

function countSceneTriangles({ scenes, nodes = [], meshes = [], accessors = [] }: GLTF.IGLTF): number {
  const reached = new Set(scenes![0].nodes);
  let triangles = 0;
  for (const index of reached) {
    const node = follow(nodes, index, "the scene", "node");
    for (const child of node.children ?? []) reached.add(child);
    if (node.mesh === undefined) continue;

    const owner = `the node ${node.name ? quoted(String(node.name)) : index}`;
    const countOf = (accessor: number): number => follow(accessors, accessor, owner, "accessor").count;
    const instancing = node.extensions?.EXT_mesh_gpu_instancing as { attributes: Record<string, number> } | undefined;
    const copies = Math.max(1, ...Object.values(instancing?.attributes ?? {}).map(countOf));
    for (const { attributes, indices, mode = TRIANGLES } of follow(meshes, node.mesh, owner, "mesh").primitives) {
      if (attributes.POSITION === undefined) continue;
      const vertices = countOf(attributes.POSITION);
      triangles += copies * countTriangles(mode, indices === undefined ? vertices : countOf(indices));
    }
  }
  return triangles;
}

function follow<T>(list: readonly T[], index: number, owner: string, kind: string): T {
  if (Number.isInteger(index) && list[index]) return list[index];
  throw damaged(`${owner} refers to ${kind} ${Number(index)}, which is not there`);
}
