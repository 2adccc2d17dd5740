import { Matrix, Quaternion } from "@babylonjs/core/Maths/math.vector.js";
import type { Node, Scene } from "@gltf-transform/core";
import { collectMarkup } from "../../babylon/src/obstacles/markup.js";
import { checkObstacleOptions, type ObstacleOptions } from "../../babylon/src/obstacles/options.js";
import { quoted } from "./faults.js";
import type { LevelMesh } from "./level.js";

/** What a node has once its ancestors have had their say. */
export interface Placement extends Pick<LevelMesh, "markup" | "colliderGroup" | "colliderRotation"> {
  world: Matrix;
}

export type Placements = ReadonlyMap<Node, Placement>;

/** Every node of the scene, parents first. */
export function placeNodes(scene: Scene, notes: string[]): Placements {
  const placements = new Map<Node, Placement>();
  const place = (node: Node, parent: Placement): void => {
    // A matrix with a scale of 0, which hides a node, has no rotation to find.
    if (node.getScale().includes(0) && !node.getRotation().every(Number.isFinite)) node.setRotation([0, 0, 0, 1]);
    const own = readMarkup(node, notes);
    const world = Matrix.FromArray(node.getMatrix()).multiply(parent.world);
    placements.set(node, {
      world,
      markup: { ...parent.markup, ...own },
      colliderGroup: own.collider ? placements.size : parent.colliderGroup,
      colliderRotation: own.collider ? rotationOf(world) : parent.colliderRotation,
    });
  };
  const root = { world: Matrix.Scaling(-1, 1, 1), markup: {}, colliderGroup: undefined };
  for (const node of scene.listChildren()) place(node, root);
  for (const [node, placement] of placements) for (const child of node.listChildren()) place(child, placement);
  return placements;
}

function rotationOf(world: Matrix): number[] {
  const rotation = new Quaternion();
  world.decompose(undefined, rotation);
  return rotation.asArray();
}

function readMarkup(node: Node, notes: string[]): ObstacleOptions {
  const place = `The camera markup of ${quoted(String(node.getName()))} is left out`;
  try {
    return checkObstacleOptions(place, Object.fromEntries(collectMarkup(place, node.getExtras())));
  } catch (error) {
    const { message } = error as Error;
    notes.push(message.startsWith(place) ? message : `${place}: ${message}`);
    return {};
  }
}
