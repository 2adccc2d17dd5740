import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { castAtScenery } from "../../physics.js";

const STRIDE = 0.1;
const HIGHEST_STEP = 0.6;
const DEEPEST_DROP = 10;
const WALL_GAP = 0.4;
const MOST_STRIDES = 500;

/** Where feet get to on their way to a goal: they follow the ground, slide along walls and stop at the world's edge. */
export function slideTowards(scene: Scene, start: Vector3, goal: Vector3): Vector3 {
  let feet = start;
  for (let count = 0; count < MOST_STRIDES; count++) {
    const way = new Vector3(goal.x - feet.x, 0, goal.z - feet.z);
    const { x, z } = way.scale(Math.min(1, STRIDE / way.length()));
    const next = stride(scene, feet, x, z) ?? stride(scene, feet, x, 0) ?? stride(scene, feet, 0, z);
    if (!next) break;
    feet = next;
  }
  return feet;
}

function stride(scene: Scene, feet: Vector3, x: number, z: number): Vector3 | undefined {
  const way = new Vector3(x, 0, z);
  const length = way.length();
  if (length < 1e-3) return undefined;
  const knee = feet.add(new Vector3(0, HIGHEST_STEP, 0));
  if (castAtScenery(scene, knee, way.scale(1 + WALL_GAP / length))) return undefined;
  return castAtScenery(scene, knee.add(way), new Vector3(0, -DEEPEST_DROP, 0));
}
