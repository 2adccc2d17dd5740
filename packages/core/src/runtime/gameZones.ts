import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { FaultOwner } from "../contracts/events.js";
import type { Zone } from "../contracts/world.js";

/** The zones that the game has set, which are its own code and may throw. */
export class GameZones extends Map<string, Zone> {
  /** The frame in which a zone last threw, until it has worked for a whole one. */
  private readonly faults = new WeakMap<Zone, number>();

  /** A zone that throws holds nothing, so that the conditions beside it still count. */
  contains(zone: Zone, point: Vector3, frameId: number, asker: FaultOwner): boolean {
    const failedIn = this.faults.get(zone);
    try {
      const isInside = !!zone.contains(point);
      if (failedIn !== undefined && failedIn < frameId - 1) this.faults.delete(zone);
      return isInside;
    } catch (error) {
      if (failedIn === undefined) asker.report(error);
      this.faults.set(zone, frameId);
      return false;
    }
  }
}
