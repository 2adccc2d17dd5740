import "@babylonjs/core/Meshes/instancedMesh.js";
import { CreateIcoSphere } from "@babylonjs/core/Meshes/Builders/icoSphereBuilder.js";
import type { LevelKit } from "./levelKit.js";

/** Steps of this many radians spread things evenly, with no pattern to see. */
export const GOLDEN_ANGLE = 2.39996;

interface Cloudscape {
  count: number;
  /** From the scene's Y axis, least and most. */
  distances: readonly [number, number];
  heights: readonly [number, number];
  size: number;
}

/** Clouds of three puffs each. They have no bodies. */
export function scatterClouds(
  kit: LevelKit,
  { count, distances: [near, far], heights: [low, high], size }: Cloudscape,
): void {
  const model = CreateIcoSphere("cloud", { radius: size, subdivisions: 2, flat: true }, kit.scene);
  model.material = kit.material("cloud");
  model.isVisible = false;
  for (let index = 0; index < count; index++) {
    const distance = near + (far - near) * Math.sqrt(index / count);
    const angle = index * GOLDEN_ANGLE;
    const height = low + (high - low) * ((index * 0.755) % 1);
    for (const side of [-1, 0, 1]) {
      const puff = model.createInstance("cloud");
      puff.position.set(
        distance * Math.sin(angle) + side * size,
        height,
        distance * Math.cos(angle) + (side * size) / 3,
      );
      puff.scaling.set(1, 0.55, 0.9).scaleInPlace(side ? 0.7 : 1);
      puff.freezeWorldMatrix();
    }
  }
}
