import { type Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Anchor } from "./anchor.js";
import { clamp, RADIANS } from "./scalars.js";
import { type Handedness, unrotateToRef } from "./space.js";

export type Axis = "x" | "y" | "z";

/** A view that meets a plane at less than this does not look at it, but along it. */
const GRAZING = Math.sin(10 * RADIANS);

/** From 0 to 1 over the ten degrees after `from`. */
function ramp(radians: number, from: number): number {
  return clamp((radians / RADIANS - from) / 10, 0, 1);
}

/** What an orthographic view covers of a plane, and the box round that along the axes of some bounds. */
export class Footprint {
  /** From the camera to the middle of the box. */
  readonly middle: Vector3 = new Vector3();
  /** Half the box's size. */
  readonly reach: Vector3 = new Vector3();
  /** From the middle to what is seen at the right edge of the screen, and at the top. */
  readonly toRight: Vector3 = new Vector3();
  readonly toTop: Vector3 = new Vector3();
  private readonly right = new Vector3();
  private readonly up = new Vector3();
  private readonly forward = new Vector3();

  aim(rotation: Quaternion, halfWidth: number, halfHeight: number, anchor: Anchor | undefined, hand: Handedness): void {
    toAxes(this.right.set(halfWidth, 0, 0), rotation, anchor, hand);
    toAxes(this.up.set(0, halfHeight, 0), rotation, anchor, hand);
    toAxes(this.forward.set(0, 0, 1), rotation, anchor, hand);
  }

  /**
   * How much the view is one of the plane across an axis. The three shares add up to 1, and change smoothly as it turns.
   * A view from halfway up is of the floor, unless the bounds stand upright like a stage.
   */
  shareOf(normal: Axis, isUpright: boolean): number {
    const { x, y, z } = this.forward;
    const floor = ramp(Math.atan2(Math.abs(y), Math.sqrt(x * x + z * z)), isUpright ? 45 : 15);
    if (normal === "y") return floor;
    const sideways = ramp(Math.atan2(Math.abs(x), Math.abs(z)), 40);
    return (1 - floor) * (normal === "x" ? sideways : 1 - sideways);
  }

  /** Whether the view looks at a plane that lies `gap` from the camera along an axis. */
  faces(normal: Axis, gap: number): boolean {
    const slope = this.forward[normal];
    return Math.abs(slope) >= GRAZING && gap / slope > 1e-6;
  }

  /** Casts the view on a plane that lies `gap` from the camera along an axis. With no axis, takes its own rectangle. */
  cast(normal: Axis | undefined, gap: number): void {
    const { forward } = this;
    forward.scaleToRef(normal ? gap / forward[normal] : 0, this.middle);
    this.reach.setAll(0);
    this.addReach(this.right, normal, this.toRight);
    this.addReach(this.up, normal, this.toTop);
  }

  private addReach(half: Vector3, normal: Axis | undefined, side: Vector3): void {
    side.copyFrom(half);
    if (normal) this.forward.scaleAndAddToRef(-half[normal] / this.forward[normal], side);
    this.reach.addInPlaceFromFloats(Math.abs(side.x), Math.abs(side.y), Math.abs(side.z));
  }
}

function toAxes(direction: Vector3, rotation: Quaternion, anchor: Anchor | undefined, handedness: Handedness): void {
  direction.applyRotationQuaternionInPlace(rotation);
  if (anchor) unrotateToRef(direction, anchor.rotation, direction).x *= handedness;
}
