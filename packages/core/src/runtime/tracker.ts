import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { FaultOwner } from "../contracts/events.js";
import type { TargetState } from "../contracts/nodeFrame.js";
import type { Target, TargetLens } from "../contracts/world.js";
import { Angles } from "../maths/angles.js";
import { Compass } from "../maths/heading.js";
import { TIME_TOLERANCE, wrapDegrees } from "../maths/scalars.js";
import { forwardToRef } from "../maths/space.js";
import { FaultLatch } from "../support/faultLatch.js";
import type { StoredNames } from "../support/stored.js";
import type { FrameState } from "./frameState.js";

/** Physics at 60 Hz leaves a body still between steps. A pause shorter than this is not taken for a stop. */
const PHYSICS_STEP = 0.016;

const position = new Vector3();
const rotation = new Quaternion();
const front = new Vector3();
const level = new Angles();

export const storedTracker: StoredNames = {
  isAlive: "IsAlive",
  wasSeen: "WasSeen",
  position: "Position",
  rotation: "Rotation",
  headingRotation: "HeadingRotation",
  velocity: "Velocity",
  step: "Step",
  lens: ["Lens", "data"],
  heading: "Heading",
  compass: "Compass",
  yawRate: "YawRate",
  sampledFrame: "SampledFrame",
  lastHeading: "LastHeading",
  stillTime: "StillTime",
  warped: "Warped",
  faults: "Faults",
  source: null,
  owner: null,
};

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
  private readonly compass = new Compass();
  private readonly warped = new Vector3();
  private readonly faults = new FaultLatch();

  constructor(
    public source: Target | null,
    private readonly owner: FaultOwner,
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

  sample(frame: FrameState): void {
    if (this.sampledFrame === frame.frameId) return;
    const hasHistory = this.isAlive && this.sampledFrame === frame.frameId - 1;
    this.sampledFrame = frame.frameId;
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
    if (hasTurned || this.compass.isFlipped) this.turn(frame, hasHistory);
    if (hasHistory) this.measure(frame);
    this.position.copyFrom(position);
    this.warped.setAll(0);
    frame.tap?.noteTarget(this.source as Target, this);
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
      this.faults.pass();
    } catch (error) {
      if (this.faults.fail()) this.owner.report(error);
    }
    return !this.faults.isFailing;
  }

  private turn({ handedness, dt }: FrameState, hasHistory: boolean): void {
    this.rotation.copyFrom(rotation);
    level.yaw = this.heading = hasHistory
      ? this.compass.follow(rotation, handedness, this.heading, this.velocity, dt)
      : this.compass.start(rotation, handedness, this.heading);
    level.toQuaternion(handedness, this.headingRotation);
  }

  private measure({ dt }: FrameState): void {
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
