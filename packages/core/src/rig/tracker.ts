import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Angles } from "../maths/angles.js";
import { TIME_TOLERANCE, wrapDegrees } from "../maths/scalars.js";
import { forwardToRef, yawOf } from "../maths/space.js";
import type { Target, TargetLens } from "../world.js";
import type { Shared } from "./shared.js";

/** A target as it was sampled for this frame. */
export interface TargetState {
  /** False once it is gone. It then keeps its last place. */
  readonly isAlive: boolean;
  readonly position: Vector3;
  readonly rotation: Quaternion;
  readonly velocity: Vector3;
  /** Its facing kept level, as a yaw in degrees. */
  readonly heading: number;
  /** Level speed. */
  readonly speed: number;
  readonly forwardSpeed: number;
  /** Degrees a second, positive to the right. */
  readonly yawRate: number;
}

/** Physics at 60 Hz leaves a body still between steps. A pause shorter than this is not taken for a stop. */
const PHYSICS_STEP = 0.016;

const position = new Vector3();
const rotation = new Quaternion();
const front = new Vector3();
const level = new Angles();

/** Samples a target once a frame, and works out how it moves. */
export class Tracker implements TargetState {
  isAlive = false;
  /** False for a target that has never been sampled alive. */
  wasSeen = false;
  readonly position: Vector3 = new Vector3();
  readonly rotation: Quaternion = new Quaternion();
  readonly headingRotation: Quaternion = new Quaternion();
  readonly velocity: Vector3 = new Vector3();
  /** How far it moved in this frame, apart from any warp. */
  readonly step: Vector3 = new Vector3();
  lens: TargetLens | undefined = undefined;
  heading = 0;
  yawRate = 0;
  private sampledFrame = -1;
  private lastHeading = 0;
  private stillTime = 0;
  private readonly warped = new Vector3();
  private isFailing = false;

  constructor(
    public source: Target | null,
    private readonly reportFault: (error: unknown) => void,
  ) {}

  get speed(): number {
    const { x, z } = this.velocity;
    return Math.sqrt(x * x + z * z);
  }

  get forwardSpeed(): number {
    return Vector3.Dot(this.velocity, forwardToRef(this.headingRotation, front));
  }

  /** Gives it a place to keep, in case it is gone before it is first sampled. */
  startAt(other: Tracker): this {
    this.position.copyFrom(other.position);
    this.rotation.copyFrom(other.rotation);
    this.headingRotation.copyFrom(other.headingRotation);
    this.heading = other.heading;
    return this;
  }

  warp(delta: Vector3): void {
    if (this.isAlive) this.warped.addInPlace(delta);
    else if (this.sampledFrame >= 0) this.position.addInPlace(delta);
  }

  sample(shared: Shared): void {
    if (this.sampledFrame === shared.frameId) return;
    const hasHistory = this.isAlive && this.sampledFrame === shared.frameId - 1;
    this.sampledFrame = shared.frameId;
    this.isAlive = this.read();
    if (!this.isAlive || !hasHistory) {
      this.velocity.setAll(0);
      this.step.setAll(0);
      this.yawRate = 0;
    }
    if (!this.isAlive) return;

    this.wasSeen = true;
    this.lastHeading = this.heading;
    const hasTurned = !rotation.equals(this.rotation);
    if (hasTurned) this.turn(shared);
    if (hasHistory) this.measure(shared);
    this.position.copyFrom(position);
    this.warped.setAll(0);
    shared.recorder?.noteTarget(this);
  }

  private read(): boolean {
    position.copyFrom(this.wasSeen ? this.position : Vector3.ZeroReadOnly);
    if (this.wasSeen) rotation.copyFrom(this.rotation);
    else rotation.set(0, 0, 0, 1);
    try {
      if (!this.source?.sample(position, rotation)) return false;
      const size = rotation.lengthSquared();
      if (!(position.lengthSquared() + size < 1e60 && size > 0)) throw new RangeError("A target's pose is not finite.");
      if (Math.abs(size - 1) > 1e-12) rotation.normalize();
      this.lens = this.source.lens;
      this.isFailing = false;
    } catch (error) {
      if (!this.isFailing) this.reportFault(error);
      this.isFailing = true;
    }
    return !this.isFailing;
  }

  private turn({ handedness }: Shared): void {
    this.rotation.copyFrom(rotation);
    level.yaw = this.heading = yawOf(forwardToRef(rotation, front), handedness, this.heading);
    level.toQuaternion(handedness, this.headingRotation);
  }

  private measure({ dt }: Shared): void {
    const turned = wrapDegrees(this.heading - this.lastHeading);
    const { step } = this;
    position.subtractToRef(this.position, step);
    // Not every target goes along with a teleport, so the shorter of the two steps is the true one.
    if (Vector3.DistanceSquared(step, this.warped) < step.lengthSquared()) step.subtractInPlace(this.warped);
    if (dt < TIME_TOLERANCE) return;
    const time = this.stillTime + dt;
    const isStill = turned === 0 && step.lengthSquared() === 0;
    const wasMoving = this.yawRate !== 0 || this.velocity.lengthSquared() > 0;
    this.stillTime = isStill && wasMoving && time < PHYSICS_STEP ? time : 0;
    if (this.stillTime > 0) return;
    step.scaleToRef(1 / time, this.velocity);
    this.yawRate = turned / time;
  }
}
