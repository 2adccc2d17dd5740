import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { CastQuery, Handle, Havok, ProximityQuery, Triple } from "./plugin.js";
import { check, checked } from "./status.js";

/** Any capacity above 1 makes a collector keep every hit, not just the closest. */
const EVERY_HIT = 64;

/** A cast or an overlap of a sphere, in one Havok world's coordinates. */
export class Question {
  isCast = false;
  /** Every hit, or else the closest. */
  wantsAll = false;
  world: Handle = [0n];
  sphere: Handle = [0n];
  skipped: Handle = [0n];
  /** How far beyond the sphere an overlap looks. The trial of the queriers finds its ball only by this. */
  reach = 0.5;
  /** An overlap is at `from`. */
  readonly from: Vector3 = new Vector3();
  readonly to: Vector3 = new Vector3();
}

export class BodyHit {
  body = 0n;
  /** A cast's fraction, or an overlap's signed distance. */
  measure = 0;
  readonly point: Vector3 = new Vector3();
  readonly normal: Vector3 = new Vector3();
}

/** Asks Havok through its JavaScript bindings, which copy each argument and make arrays of each answer. */
export class Querier {
  protected readonly _closestHit: Handle;
  protected readonly _everyHit: Handle;

  constructor(protected readonly _havok: Havok) {
    this._closestHit = checked(_havok.HP_QueryCollector_Create(1));
    this._everyHit = checked(_havok.HP_QueryCollector_Create(EVERY_HIT));
  }

  /** Gives the number of hits. */
  ask(question: Question): number {
    const { isCast, world, sphere, skipped } = question;
    const havok = this._havok;
    const collector = this._collectorFor(question);
    const from = question.from.asArray() as Triple;
    if (isCast) {
      const query: CastQuery = [sphere, [0, 0, 0, 1], from, question.to.asArray() as Triple, false, skipped];
      check(havok.HP_World_ShapeCastWithCollector(world, collector, query));
    } else {
      const query: ProximityQuery = [sphere, from, [0, 0, 0, 1], question.reach, false, skipped];
      check(havok.HP_World_ShapeProximityWithCollector(world, collector, query));
    }
    return checked(havok.HP_QueryCollector_GetNumHits(collector));
  }

  /** Reads one hit of the question that was just asked. */
  read(question: Question, index: number, hit: BodyHit): void {
    const collector = this._collectorFor(question);
    const [measure, , [body, , , point, normal]] = checked(
      question.isCast
        ? this._havok.HP_QueryCollector_GetShapeCastResult(collector, index)
        : this._havok.HP_QueryCollector_GetShapeProximityResult(collector, index),
    );
    hit.body = body[0];
    hit.measure = measure;
    hit.point.fromArray(point);
    hit.normal.fromArray(normal);
  }

  dispose(): void {
    check(this._havok.HP_QueryCollector_Release(this._closestHit));
    check(this._havok.HP_QueryCollector_Release(this._everyHit));
  }

  protected _collectorFor({ wantsAll }: Question): Handle {
    return wantsAll ? this._everyHit : this._closestHit;
  }
}
