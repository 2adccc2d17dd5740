import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { castAtScenery } from "../../physics.js";
import type { Triangles } from "./colliders.js";
import { floorsAt, floorsWithin } from "./floors.js";

const MARKER = /\b(player)?(spawn|start)(point)?\b/;
/** A marker may be this far sunk in the floor that it means. */
const SUNK = 1;
const ELBOW_ROOM = 0.6;

export interface Spawn {
  feet: Vector3;
  /** In radians. */
  yaw: number;
}

/** Where to start: on the floor at a node named like "spawn" or "start", or else on the main floor, clear of walls. */
export function findSpawn(root: TransformNode, solids: readonly Triangles[]): Spawn | undefined {
  for (const marker of findMarkers(root)) {
    const world = marker.computeWorldMatrix(true);
    const place = world.getTranslation();
    const floors = floorsAt(solids, place);
    const feet = floors.filter(({ y }) => y <= place.y + SUNK).at(-1) ?? floors[0];
    const front = Vector3.TransformNormal(Vector3.Forward(), world);
    if (feet) return { feet, yaw: Math.atan2(front.x, front.z) };
  }
  const { min, max } = root.getHierarchyBoundingVectors();
  const floors = floorsWithin(solids, min, max);
  const feet = floors.find((spot) => hasRoom(root.getScene(), spot)) ?? floors[0];
  return feet && { feet, yaw: 0 };
}

/** The player's own come first, then empty nodes, since a mesh may just be the "start room". */
function findMarkers(root: TransformNode): TransformNode[] {
  const words = ({ name }: TransformNode): string =>
    String(name)
      .replace(/([a-z])([A-Z])/g, "$1 $2")
      .replace(/[_\d]/g, " ")
      .toLowerCase();
  const rank = (node: TransformNode): number =>
    (words(node).includes("player") ? 0 : 2) + Number(node instanceof AbstractMesh);
  return root
    .getDescendants()
    .filter((node): node is TransformNode => node instanceof TransformNode && !node.physicsBody)
    .filter((node) => MARKER.test(words(node)))
    .sort((a, b) => rank(a) - rank(b));
}

function hasRoom(scene: Scene, feet: Vector3): boolean {
  const waist = feet.add(new Vector3(0, 0.8, 0));
  return [0, 1, 2, 3, 4, 5, 6, 7].every((eighth) => {
    const angle = (eighth * Math.PI) / 4;
    return !castAtScenery(scene, waist, new Vector3(Math.sin(angle), 0, Math.cos(angle)).scale(ELBOW_ROOM));
  });
}
