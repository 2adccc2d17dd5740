import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Pose } from "../contracts/pose.js";
import { trail } from "../maths/dampers.js";
import { WorldPoint } from "../maths/space.js";
import type { StoredNames } from "../support/stored.js";
import type { SweepFrame } from "./probe.js";

/** A push that changes faster than this many times the focus's own step did not change because the focus moved. */
const SUDDEN = 3;
const SETTLED = 1e-4;

const push = new Vector3();
const held = new Vector3();

export const storedPushRelease: StoredNames = { lastPush: "LastPush", lastFocus: "LastFocus", leftover: "Leftover" };

/** When a body that pushed the sphere off the focus goes away, eases the pivot back instead of dropping it. */
export class PushRelease {
  private readonly lastPush = new Vector3();
  private readonly lastFocus = new WorldPoint();
  private readonly leftover = new Vector3();

  /** Adds what is left of earlier pushes to the pose's trail, where the sweep checks it. */
  update(pose: Pose, center: Vector3, { wallDt: dt }: SweepFrame): void {
    const { lastPush, lastFocus, leftover } = this;
    center.subtractToRef(pose.focus, push);
    if (
      !push.equals(lastPush) &&
      Vector3.Distance(push, lastPush) > SUDDEN * Vector3.Distance(pose.focus, lastFocus) + 0.02
    ) {
      leftover.addToRef(lastPush, held).subtractInPlace(push);
      // A push that comes back uses up what is left of it, or one that flickers would pile up.
      const isReleased = push.lengthSquared() < lastPush.lengthSquared();
      if (isReleased || held.lengthSquared() < leftover.lengthSquared()) leftover.copyFrom(held);
    }
    lastPush.copyFrom(push);
    lastFocus.copyFrom(pose.focus);
    if (leftover.lengthSquared() < SETTLED * SETTLED) return;

    leftover.scaleInPlace(trail(1, 0, dt, pose._walls.recoveryTime));
    pose._arm.trail.addInPlace(leftover);
  }
}
