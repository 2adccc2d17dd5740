import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { arcToRef, rotationOfArc } from "../../maths/arc.js";
import { trail } from "../../maths/dampers.js";
import { unrotateToRef } from "../../maths/space.js";
import type { StoredNames } from "../../support/stored.js";

/** An up that turns by more than this many radians in a frame has jumped, and does not glide. */
const JUMP = 0.5;
/** An up that turns by less than this share of the carrier's turn is one that keeps the horizon level. */
const STEADY = 0.25;
/** Above this sine of its pitch, a carrier's nose says nothing of a heading. */
const STEEP = 0.8;

const goal = new Vector3();
const carried = new Vector3();
const up = new Vector3();
const axis = new Vector3();
const error = new Vector3();
const step = new Vector3();
const turn = new Quaternion();

export const storedTilt: StoredNames = {
  rotation: "Rotation",
  hasUp: "HasUp",
  up: "Up",
  time: "Time",
  lastUp: "LastUp",
  lastGoal: "LastGoal",
};

/** How a context's axes stand on its carrier. It turns by the shortest way, which carries yaw along and has no pole. */
export class Tilt {
  /** From the context's axes to the carrier's. */
  readonly rotation: Quaternion = new Quaternion();
  hasUp = false;
  /** The up that the game has set, in the scene, and how long that is trailed. */
  readonly up: Vector3 = new Vector3();
  time = 0;
  /** The last frame's goal, in the scene and on the carrier. */
  private readonly lastUp = new Vector3(0, 1, 0);
  private readonly lastGoal = new Vector3(0, 1, 0);

  /** The angle from the context's +Z to the carrier's nose, about the up, in radians. */
  get twist(): number {
    unrotateToRef(step.set(0, 0, 1), this.rotation, step);
    return Math.atan2(step.x, step.z);
  }

  /** Turns the axes about their up, so that `twist` grows by an angle. */
  addTwist(angle: number): void {
    this.rotation.multiplyInPlace(rotationOfArc(step.set(0, -angle, 0), turn)).normalize();
  }

  /** Keeps the axes as they are in the scene, on another carrier. */
  changeCarrier(inScene: Quaternion, carrier: Quaternion): void {
    carrier.conjugateToRef(turn).multiplyToRef(inScene, this.rotation);
    unrotateToRef(this.lastUp, carrier, this.lastGoal);
  }

  /**
   * Leaves the share `left` of the way to the goal, or by default trails it. An about-face rolls about `forward`, which
   * is along the context's axes. Gives the angle that is still to go.
   */
  follow(carrier: Quaternion, forward: Vector3, dt: number, left: number | undefined): number {
    const { rotation, lastGoal, lastUp, time } = this;
    forward.applyRotationQuaternionToRef(rotation, axis);
    if (this.hasUp) unrotateToRef(this.up, carrier, goal);
    else goal.set(0, 1, 0);

    // The rolling of a ship is no change of up: it is taken out exactly, and yaw stays with the nose.
    unrotateToRef(lastUp, carrier, carried);
    if (this.hasUp && Vector3.Distance(goal, carried) < STEADY * Vector3.Distance(carried, lastGoal)) {
      const { twist } = this;
      this.swing(lastGoal, carried);
      lastGoal.copyFrom(carried);
      if (Math.abs(carried.z) < STEEP) this.addTwist(twist - this.twist);
    }

    arcToRef(goal, up.set(0, 1, 0).applyRotationQuaternionInPlace(rotation), axis, error);
    if (left !== undefined) {
      error.scaleInPlace(left);
    } else {
      if (arcToRef(lastGoal, goal, axis, step).length() > JUMP) step.setAll(0);
      // `trail` is linear, so these are its factors for the error and for the goal's step.
      error.addInPlace(step).scaleInPlace(trail(1, 0, dt, time));
      step.scaleAndAddToRef(trail(0, 1, dt, time), error);
    }
    const angle = error.length();
    this.swing(up, goal.applyRotationQuaternionToRef(rotationOfArc(error, turn), carried));
    lastGoal.copyFrom(goal).applyRotationQuaternionToRef(carrier, lastUp);
    return angle;
  }

  private swing(from: Vector3, to: Vector3): void {
    const { rotation } = this;
    rotationOfArc(arcToRef(from, to, axis, step), turn)
      .multiplyToRef(rotation, rotation)
      .normalize();
  }
}
