import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import type { ContextState } from "../context/contextState.js";
import type { Shared } from "../rig/shared.js";
import type { CollisionHit, CollisionQueries } from "../world.js";
import type { Zone } from "../zones.js";

const MAX_LOGGED = 32;

/** Shorter casts than this are not worth asking about. */
export const MIN_CAST = 1e-5;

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
  readonly log: readonly LoggedCast[] = Array.from({ length: MAX_LOGGED }, () => new LoggedCast());
  logLength = 0;
  private readonly unlogged = new LoggedCast();
  /** The frame in which a zone last threw, until it has worked for a whole one. */
  private readonly zoneFaults = new WeakMap<Zone, number>();
  private hasWarned = false;

  constructor(private readonly shared: Shared) {}

  /** Whether there is anything to ask. The first time that there is not, it warns. */
  require(): boolean {
    if (!this.queries && !this.hasWarned) {
      this.hasWarned = true;
      Logger.Warn(
        "Gameplay cameras: a rig has Occlusion, but there is no physics, so walls will not stop the camera. " +
          "Enable Havok, and give meshes that have only checkCollisions a collider, as docs/adopting.md shows.",
      );
    }
    return this.queries !== null;
  }

  /** The answer is good until the next query. */
  cast(from: Vector3, to: Vector3, radius: number): CollisionHit | undefined {
    const cast = this.logLength < MAX_LOGGED ? this.log[this.logLength++] : this.unlogged;
    cast.from.copyFrom(from);
    cast.to.copyFrom(to);
    cast.radius = radius;
    this.shared.recorder?.noteQuestion("casts");
    cast.hasHit = this.queries?.castSphere(from, to, radius, cast) ?? false;
    const hit = cast.hasHit ? checked(cast) : undefined;
    this.shared.recorder?.noteAnswer("casts", hit);
    return hit;
  }

  overlap(center: Vector3, radius: number): CollisionHit | undefined {
    this.shared.recorder?.noteQuestion("overlaps");
    const hit = this.queries?.overlapSphere(center, radius, this.unlogged) ? checked(this.unlogged) : undefined;
    this.shared.recorder?.noteAnswer("overlaps", hit);
    return hit;
  }

  /** A zone that throws holds nothing, so that the conditions beside it still count. */
  contains(name: string, zone: Zone, point: Vector3, asker: ContextState): boolean {
    const { frameId, events } = this.shared;
    const failedIn = this.zoneFaults.get(zone);
    let isInside = false;
    try {
      isInside = !!zone.contains(point);
      if (failedIn !== undefined && failedIn < frameId - 1) this.zoneFaults.delete(zone);
    } catch (error) {
      if (failedIn === undefined) events.error(error, asker, "");
      this.zoneFaults.set(zone, frameId);
    }
    this.shared.recorder?.noteZone(name, isInside);
    return isInside;
  }

  clearShare(from: Vector3, to: Vector3, radius: number): number {
    const length = Vector3.Distance(from, to);
    const hit = length > MIN_CAST ? this.cast(from, to, radius) : undefined;
    return hit ? Math.min(hit.distance / length, 1) : 1;
  }
}

function checked(hit: CollisionHit): CollisionHit {
  if (!Number.isFinite(hit.distance + hit.normal.lengthSquared()))
    throw new RangeError("A collision hit is not finite.");
  return hit;
}
