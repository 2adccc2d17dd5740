import { Quaternion } from "@babylonjs/core/Maths/math.vector.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { VertexData } from "@babylonjs/core/Meshes/mesh.vertexData.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { MESH_NUMBER, type Level as Solids, type LevelMesh } from "../../../../packages/level/src/index.js";
import { AIM, JUMP, SPRINT } from "../../character/intent.js";
import { type Level, ORBIT_HELP, type Stage } from "../../levels/level.js";
import { mapGrid } from "../../scenery/grid.js";
import { play } from "../ownLevel/glbLevel.js";

/** A level to walk, from triangles and markup alone. */
export function createPlainLevel(title: string, solids: Solids, cameraAsset: string): Level {
  return {
    title,
    cameraAsset,
    help: ORBIT_HELP,
    actions: [JUMP, SPRINT, AIM],
    start: (stage) => play(stage, addMeshes(stage, solids.meshes), solids),
  };
}

function addMeshes({ scene, kit }: Stage, meshes: readonly LevelMesh[]): Mesh {
  const root = new Mesh("level", scene);
  const material = kit.material("sand", "grid");
  // The survey counts a face as hiding the subject from either side.
  material.backFaceCulling = false;
  material.twoSidedLighting = true;
  const groups = new Map<number, TransformNode>();
  meshes.forEach((levelMesh, index) => {
    const { name, triangles, markup, colliderGroup, colliderRotation = [0, 0, 0, 1] } = levelMesh;
    const { collider, ...ownMarkup } = markup;
    const mesh = createMesh(name, triangles, scene);
    mesh.material = material;
    mesh.metadata = { gltf: { extras: { [MESH_NUMBER]: index, gameplayCamera: ownMarkup } } };
    mesh.parent = root;
    if (colliderGroup === undefined) return;
    if (!groups.has(colliderGroup)) {
      const group = new TransformNode(`${name} group`, scene);
      group.rotationQuaternion = Quaternion.FromArray(colliderRotation);
      group.metadata = { gameplayCamera: { collider } };
      group.parent = root;
      groups.set(colliderGroup, group);
    }
    mesh.parent = groups.get(colliderGroup)!;
    // Its corners are in the scene's coordinates already.
    mesh.rotationQuaternion = Quaternion.FromArray(colliderRotation).conjugate();
  });
  return root;
}

function createMesh(name: string, triangles: Float32Array, scene: Scene): Mesh {
  const data = new VertexData();
  data.positions = triangles;
  // Babylon's front faces run the other way round.
  data.indices = Uint32Array.from({ length: triangles.length / 3 }, (_, at) => at + [0, 1, -1][at % 3]);
  data.normals = new Float32Array(triangles.length);
  VertexData.ComputeNormals(triangles, data.indices, data.normals);
  const mesh = new Mesh(name, scene);
  data.applyToMesh(mesh);
  mapGrid(mesh);
  return mesh;
}
