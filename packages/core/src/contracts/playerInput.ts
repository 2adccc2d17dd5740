import { Vector2, Vector3 } from "@babylonjs/core/Maths/math.vector.js";

export const LOOK_DEVICES = ["mouse", "stick", "touch"] as const;
export type LookDevice = (typeof LOOK_DEVICES)[number];

/** What the player has done for this frame, before any smoothing. Do not change it. */
export interface PlayerInput {
  /** In degrees. */
  readonly lookYaw: number;
  readonly lookPitch: number;
  /** A factor on the arm's length. */
  readonly zoom: number;
  /** What the player last looked with. */
  readonly device: LookDevice;
  /** `[right, up, forward]`. A length of 1 is full speed, and calls may add up to more. */
  readonly move: Vector3;
  /** The pointer's place in the picture, from -1 to 1 with y up, if it has one. */
  readonly cursor: Vector2 | undefined;
  /** How far the pointer has dragged the ground to get there. */
  readonly drag: Vector2;
}

export const AT_REST: PlayerInput = {
  lookYaw: 0,
  lookPitch: 0,
  zoom: 1,
  device: "mouse",
  move: new Vector3(),
  cursor: undefined,
  drag: new Vector2(),
};
