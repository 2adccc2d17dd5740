import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import dracoWasmUrl from "draco3dgltf/draco_decoder_gltf.wasm?url";
import {
  checkFileSize,
  readLevelToShow,
  type Level as Solids,
  type Spawn,
} from "../../../../packages/level/src/index.js";
import { Character } from "../../character/character.js";
import { AIM, Intent, JUMP, SPRINT } from "../../character/intent.js";
import { ORBIT_HELP, type Level, type Play, type Stage } from "../../levels/level.js";
import { offer } from "../../levels/parameters.js";
import type { LevelKit } from "../../scenery/levelKit.js";
import { addColliders } from "./colliders.js";
import { findSideFile, type GivenFile } from "./givenFiles.js";
import { loadModel, rehearseLoading } from "./model.js";

const LONGEST_FALL = 15;
const GROUND_MARGIN = 10;
/** Across a larger level, the one shadow map is too coarse. */
const LARGEST_SHADOWED = 150;
const MOST_METALLIC = 0.2;

/** A level made from a glTF file, with colliders and a character to walk it, and notes on what was left out. */
export async function createGlbLevel(
  main: GivenFile,
  files: readonly GivenFile[],
  cameraAsset: string,
): Promise<{ level: Level; notes: string[] }> {
  const sources = {
    readSideFile: async (path: string) => {
      const file = findSideFile(files, main, path);
      return file && bytesOf(file);
    },
    readDracoWasm: async () => bytesOf(await (await fetch(dracoWasmUrl)).blob()),
  };
  const { level: solids, glb } = await readLevelToShow(await bytesOf(main.file), sources, canShow);
  await rehearseLoading(glb);
  const level: Level = {
    title: main.file.name,
    cameraAsset,
    help: ORBIT_HELP,
    actions: [JUMP, SPRINT, AIM],
    start: async (stage) => play(stage, await loadModel(stage.scene, glb), solids),
  };
  return { level, notes: solids.notes };
}

async function bytesOf(file: Blob): Promise<Uint8Array> {
  checkFileSize(file.size);
  return new Uint8Array(await file.arrayBuffer());
}

function canShow(image: Uint8Array<ArrayBuffer>): Promise<boolean> {
  return createImageBitmap(new Blob([image])).then(
    (bitmap) => (bitmap.close(), true),
    () => false,
  );
}

/** Makes the meshes under `root` solid, and puts a character among them. */
export function play(stage: Stage, root: AbstractMesh, solids: Solids): Play {
  const { kit, cameras, controls, asset } = stage;
  const meshes = root.getChildMeshes().filter((mesh) => mesh.getTotalVertices() > 0);
  addColliders(root, solids.meshes);
  const [min, max] = [Vector3.FromArray(solids.min), Vector3.FromArray(solids.max)];
  for (const mesh of meshes) light(kit, mesh, Vector3.Distance(min, max) < LARGEST_SHADOWED);

  const { feet, yaw } = solids.spawn ?? addGround(kit, min, max);
  const character = new Character(stage, feet);
  character.motor.climbsStairs = true;
  character.figure.root.rotation.y = yaw;
  character.outOfWorldHeight = min.y - LONGEST_FALL;
  const context = cameras.push(asset, { target: character.target });
  const intent = new Intent();
  return {
    context,
    character,
    solids,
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
  return { feet: [x, min.y, min.z - GROUND_MARGIN / 2], yaw: 0 };
}
