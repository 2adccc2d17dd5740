import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateTiledBox } from "@babylonjs/core/Meshes/Builders/tiledBoxBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Block } from "./geometry.js";

function meshOf({ min, max }: Block, create: typeof CreateBox | typeof CreateTiledBox, scene: Scene): Mesh {
  const { x: width, y: height, z: depth } = max.subtract(min);
  return Object.assign(create("block", { width, height, depth }, scene), { position: Vector3.Center(min, max) });
}

export function addAsBoxes(blocks: readonly Block[], scene: Scene): void {
  for (const block of blocks)
    new PhysicsAggregate(meshOf(block, CreateBox, scene), PhysicsShapeType.BOX, { mass: 0 }, scene);
}

/** One body, whose faces are cut into tiles of 1 m, so that it has as many triangles as a modelled level. */
export function addAsOneMesh(blocks: readonly Block[], scene: Scene): Mesh {
  const parts = blocks.map((block) => meshOf(block, CreateTiledBox, scene));
  const mesh = Mesh.MergeMeshes(parts, true, true)!;
  new PhysicsAggregate(mesh, PhysicsShapeType.MESH, { mass: 0 }, scene);
  return mesh;
}
