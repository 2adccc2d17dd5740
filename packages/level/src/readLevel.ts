import type { Document, Node } from "@gltf-transform/core";
import { COMPRESSIONS } from "./extensions.js";
import { damaged, quoted } from "./faults.js";
import type { Level, LevelMesh, Point, Sources } from "./level.js";
import { nameImagesPlainly, removeBadTextures, removeLooks, type CanShow } from "./looks.js";
import { placeNodes } from "./nodes.js";
import { openGltf, type Gltf } from "./openGltf.js";
import { findSpawn } from "./spawn.js";
import { trianglesOf } from "./triangles.js";

/** In the .glb from `readLevelToShow`, this key of a node's extras is its index in the level's `meshes`. */
export const MESH_NUMBER = "levelMeshNumber";

/** Reads a .glb or .gltf, without its textures. An error gives the cause, in a sentence about the file as "it". */
export async function readLevel(bytes: Uint8Array, sources: Sources): Promise<Level> {
  return flatten(await openGltf(bytes, sources, removeLooks)).level;
}

/** Also gives the level as one .glb that needs no decoder and no other file, to draw it from. */
export async function readLevelToShow(
  bytes: Uint8Array,
  sources: Sources,
  canShow: CanShow,
): Promise<{ level: Level; glb: Uint8Array }> {
  const gltf = await openGltf(bytes, sources, nameImagesPlainly);
  const { document, io, notes } = gltf;
  const { level, nodes } = flatten(gltf);
  nodes.forEach((node, index) => node.setExtras({ ...node.getExtras(), [MESH_NUMBER]: index }));
  await removeBadTextures(document, canShow, notes);
  for (const { EXTENSION_NAME } of COMPRESSIONS) document.disposeExtension(EXTENSION_NAME);
  joinBuffers(document);
  return { level, glb: await io.writeBinary(document) };
}

/** The level, and the node of each of its meshes. */
function flatten({ document, notes }: Gltf): { level: Level; nodes: Node[] } {
  const placements = placeNodes(document.getRoot().getDefaultScene()!, notes);
  const meshes = new Map<Node, LevelMesh>();
  for (const [node, { markup, colliderGroup, colliderRotation }] of placements) {
    const { triangles, copies } = trianglesOf(node, placements);
    if (triangles.length === 0) continue;
    const name = String(node.getName() || node.getMesh()!.getName() || `mesh ${meshes.size}`);
    if (!triangles.every(Number.isFinite)) throw damaged(`the mesh ${quoted(name)} has corners that are nowhere`);
    meshes.set(node, { name, triangles, copies, markup, colliderGroup, colliderRotation });
  }
  const solids = withBounds([...meshes.values()]);
  return { level: { ...solids, spawn: findSpawn(solids, placements), notes }, nodes: [...meshes.keys()] };
}

function withBounds(meshes: LevelMesh[]): Pick<Level, "meshes" | "min" | "max"> {
  if (meshes.length === 0) throw new Error("Its scene has no triangles.");
  const min: Point = [Infinity, Infinity, Infinity];
  const max: Point = [-Infinity, -Infinity, -Infinity];
  for (const { triangles } of meshes) {
    for (let at = 0; at < triangles.length; at++) {
      min[at % 3] = Math.min(min[at % 3], triangles[at]);
      max[at % 3] = Math.max(max[at % 3], triangles[at]);
    }
  }
  return { meshes, min, max };
}

/** A .glb holds only one. */
function joinBuffers(document: Document): void {
  const root = document.getRoot();
  for (const buffer of root.listBuffers()) buffer.dispose();
  const buffer = document.createBuffer();
  for (const accessor of root.listAccessors()) accessor.setBuffer(buffer).setSparse(false);
}
