import type { NavMesh } from "navcat";
import type { Level, Point } from "../../../level/src/index.js";
import type { Settings } from "../options.js";
import { Solids } from "../solids.js";
import { Cells } from "./cells.js";
import { findReach } from "./reach.js";
import { checkUnits, chooseStarts, findFooting, type Footing } from "./starts.js";
import { Tiles } from "./tiles.js";

/** A level, as the character finds it. */
export interface Terrain {
  settings: Settings;
  solids: Solids;
  navMesh: NavMesh;
  cells: Cells;
  starts: Footing[];
  unreachableArea: number;
}

export function findTerrain(
  level: Level,
  settings: Settings,
  givenStarts: readonly Point[] | undefined,
  onProgress: (share: number) => void,
): Terrain {
  const solids = new Solids(level.meshes);
  checkUnits(level, solids, settings);
  const points = chooseStarts(level, solids, givenStarts);
  const tiles = new Tiles(level, solids, settings);
  const list = tiles.list(points);
  list.forEach(([x, z], index) => {
    onProgress(index / list.length);
    tiles.build(x, z);
  });
  const { navMesh } = tiles;
  const starts = points.map((point) => findFooting(navMesh, solids, point, settings));
  const { polygons, otherArea } = findReach(
    navMesh,
    solids,
    starts.map(({ polygon }) => polygon),
    settings,
  );
  const cells = new Cells(navMesh, polygons, solids, settings);
  return { settings, solids, navMesh, cells, starts, unreachableArea: otherArea };
}
