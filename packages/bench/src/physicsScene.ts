import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import "@babylonjs/core/Physics/joinedPhysicsEngineComponent.js";
import { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import { Scene } from "@babylonjs/core/scene.js";
import { havok } from "./havok.js";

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
