import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import type { CollisionHit, CollisionQueries } from "../contracts/world.js";
import type { Move } from "../maths/move.js";
import { FaultLatch } from "../support/faultLatch.js";

const MAX_LOGGED = 32;

/** To the metre. Room is rounded down to these, so that a recording of it is small. */
export const ROOM_STEPS = 128;

/** Shorter casts than this are not worth asking about. */
export const MIN_CAST = 1e-5;

/** A ray is cast as a sphere this small, and what follows it stops this far short of a hit. */
export const RAY_RADIUS = 0.01;
export const RAY_GAP = 0.02;

/**
 * Why a question is asked. A recording keeps each kind's answers apart, and one that is older than a kind answers it as
 * clear. So a question that released code did not ask gets a new kind, at the end of this list.
 */
export const QUERY_KINDS = ["cast", "overlap", "path", "room", "neck", "around", "pole"] as const;
export type QueryKind = (typeof QUERY_KINDS)[number];

/** Hears each question and its answer. One with no answer has failed. */
export interface QueryTap {
  /** An overlap goes from its centre to its centre. */
  noteQuestion(kind: QueryKind, from: Vector3, to: Vector3, radius: number): void;
  noteAnswer(hit: CollisionHit | undefined): void;
}

/** The coordinates that questions are asked in. @sealed */
export interface ProbeSpace {
  readonly isScene: boolean;
  readonly toScene: Move;
  readonly fromScene: Move;
}

export class LoggedCast implements CollisionHit {
  readonly from: Vector3 = new Vector3();
  readonly to: Vector3 = new Vector3();
  radius = 0;
  hasHit = false;
  distance = 0;
  readonly point: Vector3 = new Vector3();
  readonly normal: Vector3 = new Vector3();
}

/** All questions to the game's world pass through here. It keeps the frame's casts for `inspect()`. */
export class Probe {
  queries: CollisionQueries | null = null;
  tap: QueryTap | undefined = undefined;
  /** Undefined for the scene's own. Physics, the tap and the log always have the scene's. */
  space: ProbeSpace | undefined = undefined;
  readonly log: readonly LoggedCast[] = Array.from({ length: MAX_LOGGED }, () => new LoggedCast());
  logLength = 0;
  private readonly unlogged = new LoggedCast();
  private readonly absence = new FaultLatch();

  /** Whether there is anything to ask. The first time that there is not, it warns. */
  require(): boolean {
    if (!this.queries && this.absence.fail()) {
      Logger.Warn(
        "Gameplay cameras: a rig has Occlusion, but there is no physics, so walls will not stop the camera. " +
          "Enable Havok, and give meshes that have only checkCollisions a collider, as docs/adopting.md shows.",
      );
    }
    return this.queries !== null;
  }

  /** The answer is good until the next query. */
  cast(from: Vector3, to: Vector3, radius: number, kind: QueryKind = "cast"): CollisionHit | undefined {
    const cast = kind === "cast" && this.logLength < MAX_LOGGED ? this.log[this.logLength++] : this.unlogged;
    cast.from.copyFrom(from);
    cast.to.copyFrom(to);
    cast.radius = radius;
    cast.hasHit = false;
    if (!this.queries) return undefined;
    this.space?.toScene.point(cast.from);
    this.space?.toScene.point(cast.to);
    this.tap?.noteQuestion(kind, cast.from, cast.to, radius);
    cast.hasHit = this.queries.castSphere(cast.from, cast.to, radius, cast);
    return this.answer(cast.hasHit ? cast : undefined);
  }

  overlap(center: Vector3, radius: number, kind: QueryKind = "overlap"): CollisionHit | undefined {
    if (!this.queries) return undefined;
    const point = this.space?.toScene.point(this.unlogged.from.copyFrom(center)) ?? center;
    this.tap?.noteQuestion(kind, point, point, radius);
    return this.answer(this.queries.overlapSphere(point, radius, this.unlogged) ? this.unlogged : undefined);
  }

  /** How far a sphere gets, or Infinity if it gets there. */
  room(from: Vector3, to: Vector3, radius: number): number {
    const hit = this.cast(from, to, radius, "room");
    return hit ? Math.floor(hit.distance * ROOM_STEPS) / ROOM_STEPS : Infinity;
  }

  clearShare(from: Vector3, to: Vector3, radius: number): number {
    const length = Vector3.Distance(from, to);
    const hit = length > MIN_CAST ? this.cast(from, to, radius) : undefined;
    return hit ? Math.min(hit.distance / length, 1) : 1;
  }

  private answer(hit: CollisionHit | undefined): CollisionHit | undefined {
    if (hit && !Number.isFinite(hit.distance + hit.normal.lengthSquared()))
      throw new RangeError("A collision hit is not finite.");
    this.tap?.noteAnswer(hit);
    if (!hit || !this.space) return hit;
    const { unlogged } = this;
    unlogged.distance = hit.distance;
    this.space.fromScene.point(unlogged.point.copyFrom(hit.point));
    this.space.fromScene.vector(unlogged.normal.copyFrom(hit.normal));
    return unlogged;
  }
}

/** What sweeps need of the frame. @sealed */
export interface SweepFrame {
  readonly probe: Probe;
  readonly wallDt: number;
  readonly aspectRatio: number;
  readonly hasFirstWallRules: boolean;
}
