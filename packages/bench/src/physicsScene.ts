import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import "@babylonjs/core/Physics/joinedPhysicsEngineComponent.js";
import { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import { Scene } from "@babylonjs/core/scene.js";
import HavokPhysics from "@babylonjs/havok";

const wasm = readFileSync(createRequire(import.meta.url).resolve("@babylonjs/havok/lib/esm/HavokPhysics.wasm"));
const havok = await HavokPhysics({ wasmBinary: new Uint8Array(wasm).buffer });

/** A headless scene with real Havok, which `build` fills. */
export function createPhysicsScene(build: (scene: Scene) => void): { scene: Scene; plugin: HavokPlugin } {
  const scene = new Scene(new NullEngine());
  const plugin = new HavokPlugin(true, havok);
  scene.enablePhysics(Vector3.Zero(), plugin);
  build(scene);
  // Havok's queries are slower until its first step.
  scene._advancePhysicsEngineStep(1000 / 60);
  return { scene, plugin };
}
