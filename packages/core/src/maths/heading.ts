import { type Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { StoredNames } from "../support/stored.js";
import { clamp, wrapDegrees } from "./scalars.js";
import { forwardToRef, type Handedness, yawOf } from "./space.js";

/** Between these sines of its pitch, the nose says less and less of a heading. */
const STEEP = 0.75;
const UPRIGHT = 0.93;
/** What travels nose first and upside down for this many seconds, above this speed, has turned round. */
const FLIP_TIME = 1;
const FLIP_SPEED = 1;

const nose = new Vector3();
const side = new Vector3();

/** The smaller of the turns that bring a line to a yaw. */
const wrapLine = (degrees: number): number => wrapDegrees(2 * degrees) / 2;

export const storedCompass: StoredNames = { isFlipped: "IsFlipped", flippedTime: "FlippedTime" };

/** Finds a body's heading: the way that its nose points, but for a somersault, through which it holds. */
export class Compass {
  /** Whether the nose points against the heading. */
  isFlipped = false;
  private flippedTime = 0;

  /** The heading of a body that has no past. */
  start(rotation: Quaternion, handedness: Handedness, fallback: number): number {
    this.isFlipped = false;
    this.flippedTime = 0;
    return yawOf(forwardToRef(rotation, nose), handedness, fallback);
  }

  follow(rotation: Quaternion, handedness: Handedness, last: number, velocity: Vector3, dt: number): number {
    const { x, y, z, w } = rotation;
    const isInverted = x * x + z * z > 0.5;
    let yaw = yawOf(forwardToRef(rotation, nose), handedness, last);
    const isNoseFirst = this.isFlipped && velocity.x * nose.x + velocity.z * nose.z > FLIP_SPEED;
    this.flippedTime = isNoseFirst ? this.flippedTime + dt : 0;
    if (this.flippedTime > FLIP_TIME) return this.start(rotation, handedness, last);
    this.isFlipped = isInverted && Math.abs(wrapDegrees(yaw - last)) > 90;
    if (this.isFlipped) yaw = wrapDegrees(yaw + 180);

    side.set(1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y));
    const steepness = clamp((Math.abs(nose.y) - STEEP) / (UPRIGHT - STEEP), 0, 1);
    if (steepness === 0 || (!isInverted && Math.abs(side.y) < 1e-6)) return yaw;
    // Near the vertical a wobble swings the nose, and a roll swings the side. Only a real turn swings both.
    const noseTurn = wrapDegrees(yaw - last);
    const sideTurn = wrapLine(yawOf(side, handedness, last + 90) - 90 - last);
    const turn = clamp(sideTurn, Math.min(noseTurn, 0), Math.max(noseTurn, 0));
    return wrapDegrees(yaw + (turn - noseTurn) * steepness);
  }
}
