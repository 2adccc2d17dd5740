import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { FaultOwner } from "../contracts/events.js";
import type { Zone } from "../contracts/world.js";
import { quote } from "../support/names.js";

/** The zones that the game has set, which are its own code and may throw. */
export class GameZones extends Map<string, Zone> {
  /** The frame in which a zone last threw, until it has worked for a whole one. */
  private readonly faults = new WeakMap<Zone, number>();

  /**
   * Whether a zone holds a point, or the point's signed distance.
   * One that throws answers as one that is not set, so that the conditions beside it still count.
   */
  ask(name: string, point: Vector3, isDistance: boolean, frameId: number, asker: FaultOwner): boolean | number {
    const zone = this.get(name) as Zone;
    const failedIn = this.faults.get(zone);
    try {
      const answer = isDistance ? zone.signedDistance?.(point) : !!zone.contains(point);
      if (isDistance && !Number.isFinite(answer))
        throw new TypeError(`Zone ${quote(name)} needs a signedDistance() that gives a finite number.`);
      if (failedIn !== undefined && failedIn < frameId - 1) this.faults.delete(zone);
      return answer as boolean | number;
    } catch (error) {
      if (failedIn === undefined) asker.report(error);
      this.faults.set(zone, frameId);
      return isDistance && 0;
    }
  }
}
