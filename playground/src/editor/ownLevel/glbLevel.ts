import { ImportMeshAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
// Only extensions that fetch nothing are listed. Any other is passed over, or refused if the file requires it.
import "@babylonjs/loaders/glTF/2.0/Extensions/EXT_mesh_gpu_instancing.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/EXT_texture_webp.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/ExtrasAsMetadata.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/KHR_lights_punctual.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/KHR_materials_pbrSpecularGlossiness.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/KHR_materials_unlit.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/KHR_mesh_quantization.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/KHR_texture_transform.js";
import "@babylonjs/loaders/glTF/2.0/glTFLoader.js";
import { GLTFLoaderAnimationStartMode } from "@babylonjs/loaders/glTF/glTFFileLoader.js";
import { Character } from "../../character/character.js";
import { AIM, Intent, JUMP, SPRINT } from "../../character/intent.js";
import { ORBIT_HELP, type Level, type Play, type Stage } from "../../levels/level.js";
import { offer } from "../../levels/parameters.js";
import type { LevelKit } from "../../scenery/levelKit.js";
import { addColliders } from "./colliders.js";
import { findSpawn, type Spawn } from "./spawn.js";

const LONGEST_FALL = 15;
const GROUND_MARGIN = 10;
/** Across a larger level, the one shadow map is too coarse. */
const LARGEST_SHADOWED = 150;
const MOST_METALLIC = 0.2;

/** A level made from a .glb, with colliders and a character to walk it. */
export function createGlbLevel(title: string, bytes: Uint8Array, cameraAsset: string): Level {
  return {
    title,
    cameraAsset,
    help: ORBIT_HELP,
    actions: [JUMP, SPRINT, AIM],
    start: async (stage) => play(stage, await load(stage.scene, bytes)),
  };
}

async function load(scene: Scene, bytes: Uint8Array): Promise<AbstractMesh> {
  const { meshes, lights } = await ImportMeshAsync(bytes, scene, {
    pluginExtension: ".glb",
    // Colliders stay where they are made, so the meshes must too.
    pluginOptions: { gltf: { animationStartMode: GLTFLoaderAnimationStartMode.NONE } },
  });
  // Daylight shows any level, where its own lamps may be far too bright or too dim.
  for (const light of lights) light.dispose();
  return meshes[0];
}

function play(stage: Stage, root: AbstractMesh): Play {
  const { kit, cameras, controls, asset } = stage;
  const meshes = root.getChildMeshes().filter((mesh) => mesh.getTotalVertices() > 0);
  const solids = addColliders(meshes);
  if (solids.length === 0) throw new Error("Its scene has no triangles to walk on.");
  const { min, max } = root.getHierarchyBoundingVectors();
  for (const mesh of meshes) light(kit, mesh, Vector3.Distance(min, max) < LARGEST_SHADOWED);

  const { feet, yaw } = findSpawn(root, solids) ?? addGround(kit, min, max);
  const character = new Character(stage, feet.asArray());
  character.figure.root.rotation.y = yaw;
  character.outOfWorldHeight = min.y - LONGEST_FALL;
  const context = cameras.push(asset, { target: character.target });
  const intent = new Intent();
  return {
    context,
    character,
    update(dt) {
      character.update(dt, intent.read(controls), cameras.controlYaw);
      offer(context, "aiming", intent.aim);
      offer(context, "grounded", character.motor.grounded);
    },
  };
}

function light({ daylight }: LevelKit, mesh: AbstractMesh, hasShadows: boolean): void {
  const { material } = mesh;
  if (material instanceof PBRMaterial) {
    // With no surroundings to reflect, metal would be black, and glTF's default material is metal.
    if (material.metallic) material.metallic = Math.min(material.metallic, MOST_METALLIC);
  }
  if (!hasShadows) return;
  if (mesh instanceof Mesh) daylight.addShadow(mesh);
  else daylight.castShadow(mesh);
}

/** For a model with nowhere to stand. */
function addGround(kit: LevelKit, min: Vector3, max: Vector3): Spawn {
  const { x, z } = Vector3.Center(min, max);
  const size = [max.x - min.x + 2 * GROUND_MARGIN, 1, max.z - min.z + 2 * GROUND_MARGIN] as const;
  kit.box("ground", { at: [x, min.y - 1, z], size, colour: "grass" });
  return { feet: new Vector3(x, min.y, min.z - GROUND_MARGIN / 2), yaw: 0 };
}
