import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { CollisionHit, CollisionQueries, Target } from "../../../../core/src/contracts/world.js";
import type { Obstacles } from "../../obstacles/obstacles.js";
import type { Colliders } from "./colliders.js";
import { createQuerier } from "./directQuerier.js";
import { BodyFilter } from "./filtering.js";
import type { HavokPluginInternals, WorldRegion } from "./plugin.js";
import { BodyHit, type Querier, Question } from "./querier.js";
import { reachOf, SphereCache } from "./spheres.js";

/** How often a cast starts again from a body that does not block, before it asks for every hit instead. */
const maxRestarts = 3;

/**
 * Sphere queries in a scene's Havok world.
 *
 * Havok gives the closest hit and can skip one body, which nearly always settles a query. Where several bodies that do
 * not block are in the way at once, it is asked for every hit, which is exact but pays for each triangle touched.
 */
export class HavokQueries implements CollisionQueries {
  private readonly _filter: BodyFilter;
  private readonly _spheres: SphereCache;
  private readonly _querier: Querier;
  private readonly _question = new Question();
  private readonly _found = new BodyHit();

  constructor(
    private readonly _plugin: HavokPluginInternals,
    private readonly _obstacles: Obstacles,
    private readonly _colliders: Colliders | undefined,
  ) {
    const havok = _plugin._hknp;
    this._filter = new BodyFilter(_plugin, _obstacles, _colliders);
    this._spheres = new SphereCache(havok);
    this._querier = createQuerier(havok);
  }

  ignoreTargets(targets: readonly Target[]): void {
    this._spheres.setMask(this._obstacles.collideWith | 0);
    this._colliders?.update();
    this._filter.ignoreTargets(targets);
  }

  castSphere(from: Vector3, to: Vector3, radius: number, hit: CollisionHit): boolean {
    const found = this._found;
    this._question.sphere = this._spheres.get(radius);
    let nearest = Infinity;
    for (let i = 0; i < this._regionCount; i++) {
      const region = this._regionNear(i, from);
      if (region && this._castIn(region, from, to) && found.measure < nearest) {
        nearest = found.measure;
        hit.distance = nearest * Vector3.Distance(from, to);
        copyContact(found, region, hit);
      }
    }
    return nearest < Infinity;
  }

  overlapSphere(center: Vector3, radius: number, hit: CollisionHit): boolean {
    const found = this._found;
    // A wide sphere pays for each triangle in it. A tiny one that looks as far narrows its search with each that it finds.
    this._question.sphere = this._spheres.get(0);
    const reach = (this._question.reach = reachOf(radius));
    let deepest = 0;
    for (let i = 0; i < this._regionCount; i++) {
      const region = this._regionNear(i, center);
      if (region && this._overlapIn(region, center) && reach - found.measure > deepest) {
        hit.distance = deepest = reach - found.measure;
        copyContact(found, region, hit);
      }
    }
    return deepest > 0;
  }

  dispose(): void {
    this._colliders?.dispose();
    this._spheres.dispose();
    this._querier.dispose();
  }

  /** The plugin's worlds, and then the colliders'. */
  private get _regionCount(): number {
    return this._plugin._worldRegions.length + (this._colliders?.regions.length ?? 0);
  }

  private _regionNear(index: number, point: Vector3): WorldRegion | null {
    const regions = this._plugin._worldRegions;
    if (regions.length === 1 && index === 0) return regions[0];
    const own = index < regions.length ? undefined : this._colliders?.regions[index - regions.length];
    if (own && this._colliders) {
      this._colliders.focus.copyFrom(point);
      // Havok would mistake a skipped body that has since gone to another world for one of this.
      const skipped = this._filter.skippedIn(own);
      if (skipped[0] && this._colliders.bodies.get(skipped[0])?.region !== own) skipped[0] = 0n;
    }
    const region = own ?? regions[index];
    // Bodies stray a little beyond their region's radius before they are moved to another.
    const reach = own ? own.reach : 2 * this._plugin._floatingOriginWorldRadius;
    return Vector3.Distance(point, region.floatingOrigin) < reach ? region : null;
  }

  /** Finds the first blocking hit, with its fraction of the whole way. */
  private _castIn(region: WorldRegion, from: Vector3, to: Vector3): boolean {
    const found = this._found;
    const question = this._begin(region, from, true);
    to.subtractToRef(region.floatingOrigin, question.to);
    let travelled = 0;
    for (let restarts = 0; this._find(); restarts++) {
      const isStuck = found.measure === 0 && restarts > 0;
      travelled = found.measure = travelled + found.measure * (1 - travelled);
      if (this._settles()) return true;
      question.wantsAll ||= isStuck || restarts === maxRestarts;
      Vector3.LerpToRef(from, to, travelled, question.from).subtractInPlace(region.floatingOrigin);
    }
    return false;
  }

  private _overlapIn(region: WorldRegion, center: Vector3): boolean {
    const question = this._begin(region, center, false);
    if (!this._find()) return false;
    if (this._settles()) return true;
    question.wantsAll = true;
    return this._find();
  }

  private _begin(region: WorldRegion, from: Vector3, isCast: boolean): Question {
    const question = this._question;
    question.isCast = isCast;
    question.wantsAll = false;
    question.world = region.world;
    question.skipped = this._filter.skippedIn(region);
    from.subtractToRef(region.floatingOrigin, question.from);
    return question;
  }

  /** Whether the found hit blocks. If not, Havok skips its body from now on. */
  private _settles(): boolean {
    if (this._filter.blocks(this._found.body)) return true;
    this._question.skipped[0] = this._found.body;
    return false;
  }

  /** Asks the question, and finds the closest hit as it is; or, of every hit, the closest that blocks. */
  private _find(): boolean {
    const { _querier: querier, _question: question, _found: found } = this;
    const count = querier.ask(question);
    let best = question.wantsAll || count === 0 ? -1 : 0;
    let least = Infinity;
    for (let i = 0; question.wantsAll && i < count; i++) {
      querier.read(question, i, found);
      if (found.measure < least && this._filter.blocks(found.body)) {
        least = found.measure;
        best = i;
      }
    }
    if (best >= 0) querier.read(question, best, found);
    return best >= 0;
  }
}

function copyContact({ point, normal }: BodyHit, region: WorldRegion, hit: CollisionHit): void {
  point.addToRef(region.floatingOrigin, hit.point);
  hit.normal.copyFrom(normal);
}
