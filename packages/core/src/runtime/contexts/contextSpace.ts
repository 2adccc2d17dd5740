import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Move } from "../../maths/move.js";
import type { StoredNames } from "../../support/stored.js";
import type { Tracker, TrackerSpace } from "../tracker.js";

export const DEFAULT_BOARDING_TIME = 0.5;

/** What moves a context's coordinates. */
export interface SpaceMover {
  setCarrier(carrier: Tracker | undefined, time: number): void;
  setUp(up: Vector3 | null, time: number): void;
  /** Starts out with another's up and axes. */
  copyFrom(other: SpaceMover, carrier: Tracker | undefined): void;
  /** `isFresh` says that there is no last frame to go on from. */
  advance(isFresh: boolean): void;
  /** Moves on from a frame in which the main target has been sampled. */
  endFrame(): void;
  steady(target: Tracker): void;
}

export const storedContextSpace: StoredNames = {
  isScene: "IsScene",
  isOwn: "IsOwn",
  toScene: "ToScene",
  fromScene: "FromScene",
  carrier: "Carrier",
  drift: "Drift",
  ride: "Ride",
};

/** The coordinates that a context's rigs run in: they ride on its carrier, and their +Y is its up. */
export class ContextSpace implements TrackerSpace {
  /** Whether they are the scene's own, so that there is nothing to work out. */
  isScene = true;
  /** Whether the game has set them. Until then, a child context's are set along with its parent's. */
  isOwn = false;
  readonly toScene: Move = new Move();
  readonly fromScene: Move = new Move();
  carrier: Tracker | undefined = undefined;
  /** How fast they move through the scene at the main target. */
  readonly drift: Vector3 = new Vector3();
  /** There from the first carrier or up on. */
  ride: SpaceMover | undefined = undefined;

  steady(target: Tracker): void {
    this.ride?.steady(target);
  }
}
