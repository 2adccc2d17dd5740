import "@babylonjs/core/Physics/joinedPhysicsEngineComponent.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import type { Scene } from "@babylonjs/core/scene.js";
import HavokPhysics from "@babylonjs/havok";
import wasmUrl from "@babylonjs/havok/lib/esm/HavokPhysics.wasm?url";
import { CHARACTER_GROUP } from "./character/motor.js";

let havok: ReturnType<typeof HavokPhysics> | undefined;

export async function enableHavok(scene: Scene): Promise<void> {
  havok ??= HavokPhysics({ locateFile: () => wasmUrl });
  scene.enablePhysics(new Vector3(0, -9.81, 0), new HavokPlugin(true, await havok));
}

/** The first point of the scenery on the way from `start`, if there is one. Characters do not count. */
export function castAtScenery(scene: Scene, start: Vector3, way: Vector3): Vector3 | undefined {
  const hit = scene.getPhysicsEngine()!.raycast(start, start.add(way), { collideWith: ~CHARACTER_GROUP });
  return hit.hasHit ? hit.hitPointWorld : undefined;
}
