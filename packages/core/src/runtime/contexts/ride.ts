import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { rotationOfArc } from "../../maths/arc.js";
import { trail } from "../../maths/dampers.js";
import { Move } from "../../maths/move.js";
import { clamp, RADIANS, TIME_TOLERANCE } from "../../maths/scalars.js";
import { unrotateToRef } from "../../maths/space.js";
import type { StoredNames } from "../../support/stored.js";
import type { FrameState } from "../frameState.js";
import type { Tracker } from "../tracker.js";
import { type ContextSpace, DEFAULT_BOARDING_TIME, type SpaceMover } from "./contextSpace.js";
import { Tilt } from "./tilt.js";

/** Axes that are within this many radians of the carrier's have arrived. */
const SETTLED = 1e-7;

const SCENE = new Move();
const move = new Move();
const pivot = new Vector3();
const onCarrier = new Vector3();
const vector = new Vector3();

/** The context, as its ride sees it. */
export interface Rider {
  readonly frame: FrameState;
  readonly target: Tracker;
  readonly space: ContextSpace;
  readonly view: { readonly yaw: number };
  /** Takes all of its state into new coordinates. */
  move(move: Move): void;
}

export const storedRide: StoredNames = {
  tilt: "Tilt",
  offset: "Offset",
  duration: "Duration",
  timeLeft: "TimeLeft",
  stage: "Stage",
  driftChange: "DriftChange",
  slip: "Slip",
  owner: null,
};

/**
 * Moves a context's coordinates with its carrier and its up. They never jump. All that changes them turns about the main
 * target, so that it never seems to move for that.
 */
export class Ride implements SpaceMover {
  private readonly tilt = new Tilt();
  /** The origin, on the carrier. */
  private readonly offset = new Vector3();
  /** Of the last change of carrier. */
  private duration = 0;
  private timeLeft = 0;
  /** How a new carrier moves is known only in its second frame. */
  private stage: "new" | "measuring" | "riding" = "riding";
  /** How much the drift changed in this frame. */
  private readonly driftChange = new Vector3();
  /** What is left of the main target's speed on its last carrier. */
  private readonly slip = new Vector3();

  constructor(private readonly owner: Rider) {}

  setCarrier(carrier: Tracker | undefined, time: number): void {
    this.owner.space.carrier = carrier;
    this.duration = this.timeLeft = time;
    this.stage = "new";
    this.wake();
  }

  setUp(up: Vector3 | null, time: number): void {
    const { tilt } = this;
    if (up) up.normalizeToRef(tilt.up);
    if (up || tilt.hasUp) this.wake();
    tilt.hasUp = !!up;
    tilt.time = time;
  }

  copyFrom({ tilt, owner }: Ride, carrier: Tracker | undefined): void {
    this.setCarrier(carrier, 0);
    this.setUp(tilt.hasUp ? tilt.up : null, tilt.time);
    this.owner.space.toScene.rotation.copyFrom(owner.space.toScene.rotation);
  }

  advance(isFresh: boolean): void {
    const { tilt, offset, slip, owner } = this;
    const { toScene, drift } = owner.space;
    const { dt, handedness } = owner.frame;
    const carrier = this.sampleCarrier();
    owner.target.position.addToRef(owner.target.warped, pivot);
    toScene.point(vector.copyFrom(pivot));
    if (this.stage === "new") {
      tilt.changeCarrier(toScene.rotation, carrier.rotation);
      move.setInverse(carrier).point(drift.scaleToRef(dt, onCarrier).addInPlace(vector));
      slip.setAll(0);
    } else {
      slip
        .scaleToRef(-dt, onCarrier)
        .addInPlace(pivot)
        .applyRotationQuaternionInPlace(tilt.rotation)
        .addInPlace(offset);
    }
    this.driftChange.copyFrom(drift);
    drift.copyFrom(vector);

    const isBoarding = this.timeLeft > 0 || this.stage === "new";
    const before = this.shareLeft;
    this.timeLeft = isFresh ? 0 : Math.max(this.timeLeft - dt, 0);
    const left = isFresh ? 0 : isBoarding ? this.shareLeft / (before || 1) : trail(1, 0, dt, tilt.time);
    slip.scaleInPlace(isBoarding ? left : 0);

    const yaw = handedness * owner.view.yaw * RADIANS;
    vector.set(Math.sin(yaw), 0, Math.cos(yaw));
    const angle = tilt.follow(carrier.rotation, vector, dt, tilt.hasUp && !isFresh ? undefined : left);
    // A free up has no north to go back to.
    const twist = isBoarding || !tilt.hasUp ? tilt.twist : 0;
    const isSettled = !tilt.hasUp && this.timeLeft === 0 && angle + Math.abs(twist * left) < SETTLED;
    if (Math.abs(twist) > SETTLED) this.turnAxes(twist * (isSettled ? -1 : left - 1), handedness);
    if (isSettled) tilt.rotation.set(0, 0, 0, 1);

    onCarrier.subtractToRef(pivot.applyRotationQuaternionToRef(tilt.rotation, vector), offset);
    this.place(carrier);
    toScene
      .point(vector.copyFrom(pivot))
      .subtractToRef(drift, drift)
      .scaleInPlace(dt > TIME_TOLERANCE && !isFresh ? 1 / dt : 0);
    if (dt <= TIME_TOLERANCE) drift.copyFrom(this.driftChange);
    drift.subtractToRef(this.driftChange, this.driftChange);
    if (isFresh) this.stage = "riding";
    if (isSettled && this.stage === "riding") this.settle(carrier);
  }

  endFrame(): void {
    if (this.stage === "new") this.stage = "measuring";
    else if (this.owner.frame.dt > TIME_TOLERANCE) this.stage = "riding";
  }

  /** While the carrier changes, the main target seems to go on as it did, and then to come to its new speed smoothly. */
  steady(target: Tracker, position: Vector3): void {
    if (this.stage === "riding" || target !== this.owner.target) return;
    const { step, velocity } = target;
    const { slip, driftChange } = this;
    const { dt } = this.owner.frame;
    velocity.scaleToRef(dt, vector).subtractInPlace(step);
    if (this.stage === "measuring") {
      // Only what the carriers' own speeds account for: a landing or a jump is the target's.
      this.owner.space.fromScene.vector(driftChange);
      const share = Vector3.Dot(vector, driftChange) / (driftChange.lengthSquared() * dt) || 0;
      driftChange.scaleToRef(this.timeLeft > 0 ? clamp(share, 0, 1) : 0, slip).scaleToRef(dt, vector);
    }
    step.addInPlace(vector);
    position.addInPlace(vector);
    this.offset.subtractInPlace(vector.applyRotationQuaternionInPlace(this.tilt.rotation));
    this.place(this.owner.space.carrier ?? SCENE);
  }

  private get shareLeft(): number {
    const share = this.timeLeft > TIME_TOLERANCE ? this.timeLeft / this.duration : 0;
    return share * share * (3 - 2 * share);
  }

  private wake(): void {
    this.owner.space.isScene = false;
    this.owner.frame.isMixed = true;
  }

  private sampleCarrier(): Tracker | Move {
    const { carrier } = this.owner.space;
    if (!carrier) return SCENE;
    const wasWarped = carrier.isAlive && carrier.warped.lengthSquared() > 0;
    vector.copyFrom(carrier.position);
    carrier.sample(this.owner.frame);
    if (!carrier.isAlive) {
      this.setCarrier(undefined, DEFAULT_BOARDING_TIME);
      return SCENE;
    }
    // A warp has moved the state already, so the coordinates stay behind by as much as the carrier went along.
    vector.addInPlace(carrier.step).subtractInPlace(carrier.position);
    if (wasWarped) this.offset.addInPlace(unrotateToRef(vector, carrier.rotation, vector));
    return carrier;
  }

  /** Turns the axes about the main target, and the state back by as much: the view keeps its direction. */
  private turnAxes(angle: number, handedness: number): void {
    this.tilt.addTwist(angle);
    rotationOfArc(vector.set(0, angle, 0), move.rotation);
    pivot.subtractToRef(move.vector(vector.copyFrom(pivot)), move.position);
    move.yaw = (handedness * angle) / RADIANS;
    move.vector(this.slip);
    this.owner.move(move);
  }

  /** From here on, the coordinates are just the carrier's, or the scene's. */
  private settle(carrier: Tracker | Move): void {
    const { offset } = this;
    if (offset.lengthSquared() > SETTLED * SETTLED) this.owner.move(move.setShift(offset));
    offset.setAll(0);
    this.place(carrier);
    this.owner.space.isScene = !this.owner.space.carrier;
    if (this.owner.space.isScene) this.owner.space.drift.setAll(0);
  }

  private place({ position, rotation }: Tracker | Move): void {
    const { toScene } = this.owner.space;
    this.offset.applyRotationQuaternionToRef(rotation, toScene.position).addInPlace(position);
    rotation.multiplyToRef(this.tilt.rotation, toScene.rotation);
    this.owner.space.fromScene.setInverse(toScene);
  }
}
