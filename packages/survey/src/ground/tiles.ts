import * as nav from "navcat";
import type { Level, Point } from "../../../level/src/index.js";
import { scaleOf, type Settings, SurveyError } from "../options.js";
import type { Solids } from "../solids.js";

const TILE_VOXELS = 96;
/** Voxels that a wall touches are lost too, so this many keep a character about its radius from the wall. */
const ERODED_VOXELS = 2;
const VOXELS_A_RADIUS = ERODED_VOXELS + 0.5;
const BORDER_VOXELS = ERODED_VOXELS + 3;
const VOXELS_A_HEIGHT = 36;
/** In square metres, for a character of the usual radius. */
const MOST_AREA = 250_000;
const USUAL_RADIUS = 0.35;

/** Where the character can stand, as a navigation mesh. It is made tile by tile, so that the voxels never add up. */
export class Tiles {
  readonly navMesh: nav.NavMesh = nav.createNavMesh();
  private readonly voxel: number;
  private readonly size: number;

  constructor(
    private readonly level: Level,
    private readonly solids: Solids,
    private readonly settings: Settings,
  ) {
    this.voxel = settings.radius / VOXELS_A_RADIUS;
    this.size = this.navMesh.tileWidth = this.navMesh.tileHeight = this.voxel * TILE_VOXELS;
    this.navMesh.origin = [...level.min];
  }

  /** The tiles in range of the starts that have any triangles. Throws if they are too many. */
  list(starts: readonly Point[]): [x: number, z: number][] {
    const { level, size, settings } = this;
    const most = Math.round(MOST_AREA * (settings.radius / USUAL_RADIUS) ** 2);
    const found = new Map<string, [number, number]>();
    for (const start of starts) {
      const [[left, right], [near, far]] = [0, 2].map((axis) =>
        [
          Math.max(start[axis] - settings.range, level.min[axis]),
          Math.min(start[axis] + settings.range, level.max[axis]),
        ].map((end) => Math.floor((end - level.min[axis]) / size)),
      );
      for (let x = left; x <= right; x++) {
        for (let z = near; z <= far; z++) {
          if (this.someIn(x, z, () => true)) found.set(`${x} ${z}`, [x, z]);
          if (found.size * size * size <= most) continue;
          const [width, depth] = [0, 2].map((axis) => Math.round(level.max[axis] - level.min[axis]));
          throw new SurveyError(
            `The level is ${width} by ${depth} m, and a survey takes up to ${most.toLocaleString("en")} square metres. ` +
              `If it is in centimetres, export it in metres. If not, give a range round the start.`,
          );
        }
      }
    }
    return [...found.values()];
  }

  build(tileX: number, tileZ: number): void {
    const { voxel, size, level, settings } = this;
    const corners: number[] = [];
    this.someIn(tileX, tileZ, (triangle) => {
      for (let at = 9 * triangle; at < 9 * triangle + 9; at++) corners.push(this.solids.corners[at]);
      return false;
    });
    const rise = settings.height / VOXELS_A_HEIGHT;
    const climb = Math.ceil(settings.step / rise - 1e-6);
    // A slope rises from voxel to voxel, also for a character that takes no steps.
    const link = Math.max(climb, Math.ceil((voxel * Math.tan((settings.slope * Math.PI) / 180)) / rise) + 1);
    const [x, z, border] = [level.min[0] + tileX * size, level.min[2] + tileZ * size, BORDER_VOXELS * voxel];
    const bottom = level.min[1] - rise;
    const side = TILE_VOXELS + 2 * BORDER_VOXELS;
    const top = level.max[1] + settings.height;
    const log = nav.BuildContext.create();

    const solid = nav.createHeightfield(
      side,
      side,
      [x - border, bottom, z - border, x + size + border, top, z + size + border],
      voxel,
      rise,
    );
    const indices = Uint32Array.from({ length: corners.length / 3 }, (_, index) => index);
    const areas = new Uint8Array(corners.length / 9);
    nav.markWalkableTriangles(corners, indices, areas, settings.slope + 0.01);
    nav.rasterizeTriangles(log, solid, corners, indices, areas, climb);
    nav.filterLowHangingWalkableObstacles(solid, climb);
    nav.filterWalkableLowHeightSpans(solid, VOXELS_A_HEIGHT);

    const open = nav.buildCompactHeightfield(log, VOXELS_A_HEIGHT, link, solid);
    nav.erodeWalkableArea(ERODED_VOXELS, open);
    nav.buildDistanceField(open);
    nav.buildRegions(log, open, BORDER_VOXELS, 8, 400);
    const contours = nav.buildContours(log, open, 1, 0, nav.ContourBuildFlags.CONTOUR_TESS_WALL_EDGES);
    const mesh = nav.buildPolyMesh(log, contours, 6);
    if (mesh.nPolys === 0) return;

    mesh.flags.fill(1);
    const { vertices, polys } = nav.polyMeshToTilePolys(mesh);
    const detail = nav.buildPolyMeshDetail(log, mesh, open, 6 * voxel, 0.1 * scaleOf(settings));
    const tile = nav.buildTile({
      ...nav.polyMeshDetailToTileDetailMesh(polys, detail),
      bounds: mesh.bounds,
      vertices,
      polys,
      tileX,
      tileY: tileZ,
      tileLayer: 0,
      cellSize: voxel,
      cellHeight: rise,
      walkableHeight: settings.height,
      walkableRadius: settings.radius,
      walkableClimb: link * rise,
    });
    nav.addTile(this.navMesh, tile);
  }

  private someIn(tileX: number, tileZ: number, visit: (triangle: number) => boolean): boolean {
    const { size, level } = this;
    const [x, z] = [level.min[0] + (tileX + 0.5) * size, level.min[2] + (tileZ + 0.5) * size];
    return this.solids.someNear(x, 0, z, size / 2 + BORDER_VOXELS * this.voxel, Infinity, visit);
  }
}
