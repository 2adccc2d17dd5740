import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Obstacles } from "../../obstacles/obstacles.js";

/** A level may load late, so the scene is looked at again after this many frames. */
const LOOK_EVERY = 120;

/** Gives a function to call in each frame that asks for walls. It warns, once, if the only walls are Babylon's own. */
export function watchForMissingWalls(scene: Scene, obstacles: Obstacles): () => void {
  let framesLeft = 0;
  return () => {
    if (framesLeft-- > 0) return;
    framesLeft = LOOK_EVERY;
    const isWall = (node: TransformNode): boolean => !!node.physicsBody || !!obstacles._ownerOf(node, "collider");
    const marked = scene.meshes.filter((mesh) => mesh.checkCollisions);
    if (marked.length === 0 && !scene.meshes.some(isWall) && !scene.transformNodes.some(isWall)) return;
    framesLeft = Infinity;
    if (marked.length === 0 || marked.some(isWall)) return;
    Logger.Warn(
      `Gameplay cameras: "${marked[0].name}" has checkCollisions, which does not stop this camera. Give such meshes ` +
        'a body, or call cameras.obstacles.set(mesh, { collider: "mesh" }), as docs/adopting.md shows.',
    );
  };
}
