import type { Node } from "@gltf-transform/core";
import { findFloors, floorsAt, type Floor } from "./floors.js";
import type { Level, Spawn } from "./level.js";
import type { Placements } from "./nodes.js";

const MARKER = /\b(player)?(spawn|start)(point)?\b/;
/** Each marker that is tried takes a pass over all the triangles. */
const MOST_MARKERS = 16;
/** A marker may be this far sunk in the floor that it means. */
const SUNK = 1;
const STOREY = 0.5;
const COLUMNS = 41;

type Solids = Pick<Level, "meshes" | "min" | "max">;

/** Where to start: on the floor at a node named like "spawn" or "start", or else on the main floor, clear of walls. */
export function findSpawn(solids: Solids, placements: Placements): Spawn | undefined {
  for (const marker of findMarkers([...placements.keys()]).slice(0, MOST_MARKERS)) {
    const { world } = placements.get(marker)!;
    const { x, y, z } = world.getTranslation();
    const heights = floorsAt(solids.meshes, x, z);
    const front = world.getRow(2)!;
    const height = heights.filter((height) => height <= y + SUNK).at(-1) ?? heights.at(0);
    if (height === undefined) continue;
    return {
      feet: [x, height, z],
      yaw: Math.atan2(front.x, front.z),
      buriedAt: height > y + SUNK ? [x, y, z] : undefined,
    };
  }
  const floors = rankFloors(solids);
  const best = floors.find(({ hasRoom }) => hasRoom) ?? floors.at(0);
  return best && { feet: best.feet, yaw: 0 };
}

/** The player's own come first, then empty nodes, since a mesh may just be the "start room". */
function findMarkers(nodes: Node[]): Node[] {
  const words = (node: Node): string =>
    String(node.getName())
      .replace(/([a-z])([A-Z])/g, "$1 $2")
      .replace(/[_\d]/g, " ")
      .toLowerCase();
  const rank = (node: Node): number => (words(node).includes("player") ? 0 : 2) + (node.getMesh() ? 1 : 0);
  return nodes.filter((node) => MARKER.test(words(node))).sort((a, b) => rank(a) - rank(b));
}

/** Best first: on the lowest storey of any size, which is not the roof, and near its middle. */
function rankFloors({ meshes, min, max }: Solids): Floor[] {
  const spread = (axis: number): number[] =>
    Array.from({ length: COLUMNS }, (_, index) => min[axis] + ((index + 0.5) / COLUMNS) * (max[axis] - min[axis]));
  const storeys = new Map<number, Floor[]>();
  for (const floor of findFloors(meshes, spread(0), spread(2))) {
    const storey = Math.round(floor.feet[1] / STOREY);
    if (!storeys.has(storey)) storeys.set(storey, []);
    storeys.get(storey)!.push(floor);
  }
  const largest = Math.max(...[...storeys.values()].map((floors) => floors.length));
  const isSmall = (floors: Floor[]): number => Number(floors.length < largest / 3);
  return [...storeys]
    .sort(([a, aFloors], [b, bFloors]) => isSmall(aFloors) - isSmall(bFloors) || a - b)
    .flatMap(([, floors]) => {
      const [x, z] = [0, 2].map((axis) => floors.reduce((sum, { feet }) => sum + feet[axis], 0) / floors.length);
      const fromMiddle = ({ feet }: Floor): number => Math.hypot(feet[0] - x, feet[2] - z);
      return floors.sort((a, b) => fromMiddle(a) - fromMiddle(b));
    });
}
