import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { ImportMeshAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { Scene } from "@babylonjs/core/scene.js";
// These are all that `readLevelToShow` leaves in a file, and none fetches anything.
import "@babylonjs/loaders/glTF/2.0/Extensions/EXT_mesh_gpu_instancing.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/ExtrasAsMetadata.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/KHR_materials_pbrSpecularGlossiness.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/KHR_materials_unlit.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/KHR_mesh_quantization.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/KHR_texture_transform.js";
import "@babylonjs/loaders/glTF/2.0/glTFLoader.js";
import "@babylonjs/loaders/glTF/glTFFileLoader.js";

/** Puts a .glb in the scene, and returns its root. */
export async function loadModel(scene: Scene, glb: Uint8Array): Promise<AbstractMesh> {
  const { meshes } = await ImportMeshAsync(glb, scene, { pluginExtension: ".glb" });
  return meshes[0];
}

/** Some faults show only to Babylon's loader. This meets them out of sight, while the present game still runs. */
export async function rehearseLoading(glb: Uint8Array): Promise<void> {
  const engine = new NullEngine();
  try {
    await loadModel(new Scene(engine), glb);
  } catch (cause) {
    console.warn(cause);
    throw new Error("One of its materials or meshes is damaged. The browser's console has the details.", { cause });
  } finally {
    engine.dispose();
  }
}
