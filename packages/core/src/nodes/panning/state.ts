import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Pose } from "../../contracts/pose.js";
import { Grip } from "../../maths/grip.js";
import type { Move } from "../../maths/move.js";
import { WorldPoint } from "../../maths/space.js";

/** In the frame that is running: the way from the pivot to the camera, the view's right, and what the move axes ask for. */
export const hang: Vector3 = new Vector3();
export const right: Vector3 = new Vector3();
export const step: Vector3 = new Vector3();
/** For any use, until the next call. */
export const goal: Vector3 = new Vector3();
export const from: Vector3 = new Vector3();
export const to: Vector3 = new Vector3();

export class PanState {
  /** Whether it has left the pose that the earlier nodes make. */
  isFree = false;
  /** Where it puts the pivot, or in flight the camera. */
  readonly place: WorldPoint = new WorldPoint();
  /** How far that is from where the earlier nodes put it. */
  readonly slack: Vector3 = new Vector3();
  readonly velocity: Vector3 = new Vector3();
  /** A camera that starts beyond its leash may stay there, but go no farther. */
  reach: number = Infinity;
  /** The camera's last height over the pivot. */
  rise = 0;
  readonly grip: Grip = new Grip();
  /** Whether it flew off from `picture`, whose lens and look it then keeps. */
  hasPicture = false;
  roll = 0;
  /** The logarithm of the lens's zoom, and how much of that is still to come. */
  zoom = 0;
  zoomLeft = 0;

  constructor(readonly picture: Pose) {}

  turnWith(move: Move): void {
    move.vector(this.slack);
    move.vector(this.velocity);
  }
}
