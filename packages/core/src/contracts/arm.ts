import type { Vector2 } from "@babylonjs/core/Maths/math.vector.js";
import type { Space } from "../maths/space.js";
import type { StoredNames } from "../support/stored.js";
import type { Pose } from "./pose.js";

/** An arm before the player has touched it. The fields are those of `BoomArm`. */
export interface ArmShape {
  readonly length: number;
  readonly minLength?: number;
  readonly maxLength?: number;
  readonly yaw: number;
  readonly pitch: number;
  readonly minYaw?: number;
  readonly maxYaw?: number;
  readonly minPitch?: number;
  readonly maxPitch?: number;
  readonly shoulder: Vector2;
  readonly space: Space;
  readonly input: boolean;
  readonly lookScale: number;
  readonly lookTime?: number;
  readonly zoomTime?: number;
}

/** A rig's arm. In a rig that has none, it reads as 0 and cannot be turned. */
export interface Arm {
  /** Its limits and its other fields, as they are in this frame. Undefined in a rig that has no arm. */
  readonly shape: ArmShape | undefined;
  /** After zoom, and before occlusion. */
  readonly length: number;
  /** In the arm's own space. */
  readonly yaw: number;
  readonly pitch: number;
  /** The direction that it looks along, in the world. */
  readonly worldYaw: number;
  readonly worldPitch: number;
  /** How far the player's looking has tried to turn it in this frame, after `lookScale` and `lookTime`. */
  readonly looked: { readonly yaw: number; readonly pitch: number };
  /** A factor on the length, beyond zoom and its limits. It is 1 in each frame until a `steer` sets it. */
  stretch: number;

  /** Adds to the angles, within their limits. */
  turn(yaw: number, pitch: number): void;

  /** Looks along a direction in the world, as nearly as the limits allow. */
  aim(worldYaw: number, worldPitch: number): void;

  /** Makes the pose the pivot, and moves it to the end of the arm. */
  place(pose: Pose, shape: ArmShape): void;
}

export const storedArmValues: StoredNames = {
  length: "Length",
  yaw: "Yaw",
  pitch: "Pitch",
  actualLength: "ActualLength",
};

export class ArmValues {
  length = 0;
  yaw = 0;
  pitch = 0;
  actualLength = 0;
}

export interface Direction {
  yaw: number;
  pitch: number;
}

/** The direction of an arm in the world, and its length. */
export interface CameraView {
  yaw: number;
  pitch: number;
  length: number;
}
