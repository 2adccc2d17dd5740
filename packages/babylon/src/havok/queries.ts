import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { CollisionHit, CollisionQueries, Target } from "../../../core/src/world.js";
import type { Obstacles } from "../obstacles/obstacles.js";
import { COLLIDER_REGION, Colliders } from "./colliders.js";
import { BodyFilter } from "./filtering.js";
import type {
  CastQuery,
  Handle,
  Havok,
  HavokPluginInternals,
  ProximityQuery,
  QueryHit,
  Triple,
  WorldRegion,
} from "./plugin.js";
import { SphereCache } from "./spheres.js";

/** How often a cast starts again from a body that does not block, before it asks for every hit instead. */
const maxRestarts = 3;
/** Any capacity above 1 makes a collector keep every hit, not just the closest. */
const everyHitCapacity = 64;

/**
 * Sphere queries in a scene's Havok world.
 *
 * Havok gives the closest hit and can skip one body, which nearly always settles a query. Where several bodies that do
 * not block are in the way at once, it is asked for every hit, which is exact but pays for each triangle touched.
 */
export class HavokQueries implements CollisionQueries {
  private readonly _plugin: HavokPluginInternals;
  private readonly _havok: Havok;
  private readonly _obstacles: Obstacles;
  private readonly _colliders: Colliders;
  private readonly _filter: BodyFilter;
  private readonly _spheres: SphereCache;
  private readonly _closestHit: Handle;
  private readonly _everyHit: Handle;
  private readonly _cast: CastQuery;
  private readonly _proximity: ProximityQuery;
  private readonly _start = new Vector3();

  constructor(plugin: HavokPluginInternals, obstacles: Obstacles) {
    this._plugin = plugin;
    this._havok = plugin._hknp;
    this._obstacles = obstacles;
    this._colliders = new Colliders(this._havok, obstacles);
    this._filter = new BodyFilter(plugin, obstacles, this._colliders);
    this._spheres = new SphereCache(this._havok);
    this._closestHit = this._havok.HP_QueryCollector_Create(1)[1];
    this._everyHit = this._havok.HP_QueryCollector_Create(everyHitCapacity)[1];
    this._cast = [[0n], [0, 0, 0, 1], createPlace(), createPlace(), false, [0n]];
    this._proximity = [[0n], createPlace(), [0, 0, 0, 1], 0, false, [0n]];
  }

  ignoreTargets(targets: readonly Target[]): void {
    this._spheres.setMask(this._obstacles.collideWith | 0);
    this._colliders.update();
    this._filter.ignoreTargets(targets);
  }

  castSphere(from: Vector3, to: Vector3, radius: number, hit: CollisionHit): boolean {
    this._cast[0] = this._spheres.get(radius);
    let nearest = Infinity;
    for (let i = 0; i < this._regionCount; i++) {
      const region = this._regionNear(i, from);
      const found = region && this._castIn(region, from, to);
      if (found && found[0] < nearest) {
        nearest = found[0];
        report(found, region, nearest * Vector3.Distance(from, to), hit);
      }
    }
    return nearest < Infinity;
  }

  overlapSphere(center: Vector3, radius: number, hit: CollisionHit): boolean {
    this._proximity[0] = this._spheres.get(radius);
    let deepest = 0;
    for (let i = 0; i < this._regionCount; i++) {
      const region = this._regionNear(i, center);
      const found = region && this._overlapIn(region, center);
      if (found && -found[0] > deepest) {
        deepest = -found[0];
        report(found, region, deepest, hit);
      }
    }
    return deepest > 0;
  }

  dispose(): void {
    this._colliders.dispose();
    this._spheres.dispose();
    this._havok.HP_QueryCollector_Release(this._closestHit);
    this._havok.HP_QueryCollector_Release(this._everyHit);
  }

  /** The plugin's worlds, and then the colliders'. */
  private get _regionCount(): number {
    return this._plugin._worldRegions.length + this._colliders.regions.length;
  }

  private _regionNear(index: number, point: Vector3): WorldRegion | null {
    const regions = this._plugin._worldRegions;
    if (regions.length === 1 && index === 0) return regions[0];
    const isOwn = index >= regions.length;
    const region = isOwn ? this._colliders.regions[index - regions.length] : regions[index];
    // Bodies stray a little beyond their region's radius before they are moved to another.
    const radius = isOwn ? COLLIDER_REGION : this._plugin._floatingOriginWorldRadius;
    return Vector3.Distance(point, region.floatingOrigin) < 2 * radius ? region : null;
  }

  /** The first blocking hit, with its fraction of the whole way. */
  private _castIn(region: WorldRegion, from: Vector3, to: Vector3): QueryHit | null {
    setLocal(this._cast[3], to, region);
    const skipped = (this._cast[5] = this._filter.skippedIn(region));
    let travelled = 0;
    let collector = this._closestHit;
    for (let restarts = 0; ; restarts++) {
      setLocal(this._cast[2], Vector3.LerpToRef(from, to, travelled, this._start), region);
      this._havok.HP_World_ShapeCastWithCollector(region.world, collector, this._cast);
      const found = this._read(collector, true);
      if (!found) return null;

      const isStuck = found[0] === 0 && restarts > 0;
      travelled = found[0] = travelled + found[0] * (1 - travelled);
      if (this._settles(found, skipped)) return found;
      if (isStuck || restarts === maxRestarts) collector = this._everyHit;
    }
  }

  private _overlapIn(region: WorldRegion, center: Vector3): QueryHit | null {
    setLocal(this._proximity[1], center, region);
    const skipped = (this._proximity[5] = this._filter.skippedIn(region));
    this._havok.HP_World_ShapeProximityWithCollector(region.world, this._closestHit, this._proximity);
    const found = this._read(this._closestHit, false);
    if (!found || this._settles(found, skipped)) return found;
    this._havok.HP_World_ShapeProximityWithCollector(region.world, this._everyHit, this._proximity);
    return this._read(this._everyHit, false);
  }

  /** Whether a hit blocks. If not, Havok skips its body from now on. */
  private _settles(found: QueryHit, skipped: Handle): boolean {
    if (this._filter.blocks(bodyOf(found))) return true;
    skipped[0] = bodyOf(found);
    return false;
  }

  /** The closest hit as it is; or, of every hit, the closest that blocks. */
  private _read(collector: Handle, isCast: boolean): QueryHit | null {
    const havok = this._havok;
    const count = havok.HP_QueryCollector_GetNumHits(collector)[1];
    let best: QueryHit | null = null;
    for (let i = 0; i < count; i++) {
      const found = isCast
        ? havok.HP_QueryCollector_GetShapeCastResult(collector, i)[1]
        : havok.HP_QueryCollector_GetShapeProximityResult(collector, i)[1];
      if (collector === this._closestHit) return found;
      if ((!best || found[0] < best[0]) && this._filter.blocks(bodyOf(found))) best = found;
    }
    return best;
  }
}

/** Havok reads it as an array. In a real one, each number that is stored would be an object. */
function createPlace(): Triple {
  return new Float64Array(3) as unknown as Triple;
}

function bodyOf(found: QueryHit): bigint {
  return found[2][0][0];
}

function setLocal(local: Triple, point: Vector3, { floatingOrigin }: WorldRegion): void {
  local[0] = point.x - floatingOrigin.x;
  local[1] = point.y - floatingOrigin.y;
  local[2] = point.z - floatingOrigin.z;
}

function report(found: QueryHit, region: WorldRegion, distance: number, hit: CollisionHit): void {
  hit.distance = distance;
  hit.point.fromArray(found[2][3]).addInPlace(region.floatingOrigin);
  hit.normal.fromArray(found[2][4]);
}
