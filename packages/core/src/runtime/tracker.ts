import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Blend } from "../asset/blend.js";
import type { FaultOwner } from "../contracts/events.js";
import type { TargetState } from "../contracts/nodeFrame.js";
import type { Target, TargetLens } from "../contracts/world.js";
import { Angles } from "../maths/angles.js";
import { Compass } from "../maths/heading.js";
import type { Move } from "../maths/move.js";
import { TIME_TOLERANCE, wrapDegrees } from "../maths/scalars.js";
import { forwardToRef } from "../maths/space.js";
import { FaultLatch } from "../support/faultLatch.js";
import type { StoredNames } from "../support/stored.js";
import { Cadence, stride } from "./cadence.js";
import type { FrameState } from "./frameState.js";
import { TargetBlend } from "./targetBlend.js";

/** Until the length of a target's steps is known, a pause shorter than one at 60 Hz is not taken for a stop. */
const PHYSICS_STEP = 0.016;
/** A warp that is shorter than this many metres is a belt's or a current's, and no teleport. */
const SMALL_WARP = 0.5;
/** Babylon's matrices are single floats, so what stands still on a carrier jitters by this share of its distance. */
export const JITTER = 4e-7;

/** The coordinates that a target is given in. @sealed */
export interface TrackerSpace {
  readonly isScene: boolean;
  readonly toScene: Move;
  readonly fromScene: Move;
  /** May change this frame's step and the last velocity, from which the next is worked out. */
  steady(target: Tracker): void;
}

export type TargetOrList = Target | Target[];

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
  moveCadence: "Travel",
  turnCadence: "Turning",
  warped: "Warped",
  goesAlong: "GoesAlong",
  blend: "Blend",
  members: "Members",
  faults: "Faults",
  space: null,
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
  /** The warps since it was last sampled. */
  readonly warped: Vector3 = new Vector3();
  blend: TargetBlend<Tracker> | undefined = undefined;
  /** What its name stands for: itself, or the members of a list, of which it follows the first. */
  members: Tracker[] = [this];
  /** Whether it is taken to go along with small warps: the main target is, and any other that has stood on one. */
  goesAlong = false;
  private sampledFrame = -1;
  private lastHeading = 0;
  private stillTime = 0;
  /** Each has its own, as a game may turn in every frame what its physics moves in steps. */
  readonly moveCadence: Cadence = new Cadence();
  private readonly turnCadence = new Cadence();
  private readonly compass = new Compass();
  private readonly faults = new FaultLatch();

  constructor(
    public source: Target | null,
    private readonly owner: FaultOwner,
    private readonly space?: TrackerSpace,
  ) {}

  /** Whether its source threw, or gave no finite pose, when it was last asked. */
  get isFailing(): boolean {
    return this.faults.isFailing;
  }

  get isList(): boolean {
    return this.members[0] !== this;
  }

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

  /** Makes it stand for a list. Those of `old` that stay keep their index, and newcomers take the free ones. */
  setMembers(sources: readonly Target[], old: Tracker[] = []): void {
    for (const member of old) if (!sources.includes(member.source as Target)) member.source = null;
    for (const source of sources) {
      if (old.some((member) => member.source === source)) continue;
      const free = old.findIndex((member) => !member.source);
      old[free < 0 ? old.length : free] = new Tracker(source, this.owner, this.space);
    }
    this.members = old;
  }

  /** Goes on from the tracker that had its name, and blends from that one's place to its own. */
  blendFrom(former: Tracker, blend: Blend): void {
    this.startAt(former).isAlive = this.wasSeen = true;
    this.sampledFrame = former.sampledFrame;
    this.velocity.copyFrom(former.velocity);
    this.warped.copyFrom(former.warped);
    former.members = [former];
    this.blend = new TargetBlend(former);
    this.blend.progress.start(blend);
  }

  warp(delta: Vector3): void {
    if (this.isAlive) this.warped.addInPlace(delta);
    else if (this.sampledFrame >= 0) this.position.addInPlace(delta);
    this.blend?.former.warp(delta);
  }

  /** Takes what it knows into new coordinates. */
  move(move: Move): void {
    move.point(this.position);
    move.turn(this.rotation);
    move.turn(this.headingRotation);
    move.vector(this.velocity);
    move.vector(this.warped);
    this.heading = wrapDegrees(this.heading + move.yaw);
    this.blend?.former.move(move);
  }

  sample(frame: FrameState): void {
    if (this.sampledFrame === frame.frameId) return;
    const hasHistory = this.isAlive && this.sampledFrame === frame.frameId - 1;
    this.sampledFrame = frame.frameId;
    if (this.blend) this.advanceBlend(this.blend, frame);
    this.isAlive = this.read(frame);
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
  }

  private advanceBlend({ former, progress }: TargetBlend<Tracker>, frame: FrameState): void {
    const isCut = former.sampledFrame < frame.frameId - 1;
    former.sample(frame);
    progress.advance(frame.dt);
    if (isCut || progress.isDone) this.blend = undefined;
  }

  /** Leaves the target's pose in `position` and `rotation`. What it does not write stays as it was. */
  private read({ tap }: FrameState): boolean {
    const space = this.space?.isScene ? undefined : this.space;
    position.copyFrom(this.wasSeen ? this.position : Vector3.ZeroReadOnly);
    if (this.wasSeen) rotation.copyFrom(this.rotation);
    else rotation.set(0, 0, 0, 1);
    space?.toScene.point(position);
    space?.toScene.turn(rotation);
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
    if (this.faults.isFailing) return false;
    tap?.noteTarget(this.source as Target, position, rotation, this.lens);
    if (space) this.enter(space);
    if (this.blend) this.lens = this.blend.mix(position, rotation, this.lens);
    return true;
  }

  private enter({ fromScene }: TrackerSpace): void {
    const jitter = JITTER * (1 + position.length());
    if (fromScene.point(position).equalsWithEpsilon(this.position, jitter)) position.copyFrom(this.position);
    const likeness = Quaternion.Dot(fromScene.turn(rotation), this.rotation);
    if (Math.abs(likeness) > 1 - JITTER * JITTER) rotation.copyFrom(this.rotation);
  }

  private turn({ handedness, dt }: FrameState, hasHistory: boolean): void {
    this.rotation.copyFrom(rotation);
    level.yaw = this.heading = hasHistory
      ? this.compass.follow(rotation, handedness, this.heading, this.velocity, dt)
      : this.compass.start(rotation, handedness, this.heading);
    level.toQuaternion(handedness, this.headingRotation);
  }

  private measure({ dt, hasFirstSpeedRules }: FrameState): void {
    const turned = wrapDegrees(this.heading - this.lastHeading);
    const { step, velocity, moveCadence, turnCadence } = this;
    position.subtractToRef(this.position, step);
    if (this.warped.lengthSquared() > 0) this.leaveOutWarp();
    if (this.space?.isScene === false) this.space.steady(this);
    if (dt < TIME_TOLERANCE) return;
    const time = this.stillTime + dt;
    const distance = (stride.size = step.length());
    stride.speed = velocity.length();
    stride.dt = dt;
    const hasMoved = turned || distance;
    this.stillTime = !hasMoved && (this.yawRate || stride.speed) && time < PHYSICS_STEP ? time : 0;
    // A time of 0 leaves a speed as it was.
    let travelTime = this.stillTime > 0 ? 0 : time;
    let turnTime = travelTime;
    if (!hasFirstSpeedRules) {
      moveCadence.follow(true);
      if (moveCadence.isStepped) travelTime = stride.time;
      stride.size = Math.abs(turned);
      stride.speed = Math.abs(this.yawRate);
      // A mouse turns by whole multiples too.
      turnCadence.follow(moveCadence.isStepped);
      if (turnCadence.isStepped && (moveCadence.isStepped || !distance)) turnTime = stride.time;
    }
    if (travelTime > 0) step.scaleToRef(1 / travelTime, velocity);
    if (turnTime > 0) this.yawRate = turned / turnTime;
  }

  /** Not every target goes along with a teleport, so the shorter of the two steps is the true one. */
  private leaveOutWarp(): void {
    const { step, warped } = this;
    // That says nothing of one who walks against a belt.
    const isOnBelt = this.goesAlong && warped.length() < SMALL_WARP && step.lengthSquared() > 0;
    if (!isOnBelt && Vector3.DistanceSquared(step, warped) >= step.lengthSquared()) return;
    step.subtractInPlace(warped);
    this.goesAlong ||= warped.length() < SMALL_WARP && step.lengthSquared() < 1e-10;
  }
}

export function withMembers(trackers: Iterable<Tracker>): Tracker[] {
  return [...new Set([...trackers].flatMap((tracker) => [tracker, ...tracker.members]))];
}
