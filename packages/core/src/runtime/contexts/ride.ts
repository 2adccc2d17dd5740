import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { rotationOfArc } from "../../maths/arc.js";
import { trail } from "../../maths/dampers.js";
import { Move } from "../../maths/move.js";
import { clamp, RADIANS, TIME_TOLERANCE } from "../../maths/scalars.js";
import { unrotateToRef } from "../../maths/space.js";
import type { StoredNames } from "../../support/stored.js";
import type { FrameState } from "../frameState.js";
import { JITTER, type Tracker } from "../tracker.js";
import { type ContextSpace, DEFAULT_BOARDING_TIME, type SpaceMover } from "./contextSpace.js";
import { Tilt } from "./tilt.js";

/** Axes that are within this many radians of the carrier's have arrived. */
const SETTLED = 1e-7;
/** In metres a second. Anything slower is a rounding error. */
const STILL = 1e-6;

const SCENE = new Move();
const move = new Move();
const pivot = new Vector3();
const onCarrier = new Vector3();
const vector = new Vector3();
const lastDrift = new Vector3();
/** The main target's velocity before this frame, and its step before `steady` changed it. */
const lastVelocity = new Vector3();
const wholeStep = new Vector3();

/** The context, as its ride sees it. @sealed */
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
  pace: "Pace",
  slip: "Slip",
  slipped: "Slipped",
  isSteadied: "IsSteadied",
  owner: null,
};

/** What is at rest in its coordinates, or new, has shown no steps. A rider and its carrier share theirs. */
function lendCadence(from: Tracker | undefined, to: Tracker | undefined): void {
  if (to && from?.moveCadence.isStepped && from.velocity.lengthSquared() > 0)
    Object.assign(to.moveCadence, from.moveCadence);
}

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
  /** How a new carrier moves is known only in its second frame, or at its next fixed step. */
  private stage: "new" | "measuring" | "riding" = "riding";
  /** The drift, evened out over the carrier's fixed steps. Until it is riding, that of the last carrier. */
  private readonly pace = new Vector3();
  /** What is left of the main target's speed on its last carrier. */
  private readonly slip = new Vector3();
  /** The slip that is part of the main target's step and velocity. It is smooth, so they are measured without it. */
  private readonly slipped = new Vector3();
  /** Whether the main target has been measured in this frame. */
  private isSteadied = false;

  constructor(private readonly owner: Rider) {}

  setCarrier(carrier: Tracker | undefined, time: number): void {
    const { space, target } = this.owner;
    lendCadence(space.carrier, target);
    space.carrier = carrier;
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
    const { tilt, offset, slip, slipped, owner } = this;
    const { toScene, drift } = owner.space;
    const { dt, handedness } = owner.frame;
    const carrier = this.sampleCarrier();
    owner.target.position.addToRef(owner.target.warped, pivot);
    toScene.point(vector.copyFrom(pivot));
    if (this.stage === "new") {
      tilt.changeCarrier(toScene.rotation, carrier.rotation);
      move.setInverse(carrier).point(drift.scaleToRef(dt, onCarrier).addInPlace(vector));
      slip.setAll(0);
      slipped.setAll(0);
    } else {
      slip
        .scaleToRef(-dt, onCarrier)
        .addInPlace(pivot)
        .applyRotationQuaternionInPlace(tilt.rotation)
        .addInPlace(offset);
    }
    if (dt > TIME_TOLERANCE) {
      owner.target.velocity.subtractInPlace(slipped);
      slipped.copyFrom(slip);
    }
    lastDrift.copyFrom(drift);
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
    const isAboard = this.timeLeft === 0 && (isFresh || slipped.lengthSquared() === 0);
    const isSettled = !tilt.hasUp && isAboard && angle + Math.abs(twist * left) < SETTLED;
    if (Math.abs(twist) > SETTLED) this.turnAxes(twist * (isSettled ? -1 : left - 1), handedness);
    if (isSettled) tilt.rotation.set(0, 0, 0, 1);

    onCarrier.subtractToRef(pivot.applyRotationQuaternionToRef(tilt.rotation, vector), offset);
    this.place(carrier);
    toScene
      .point(vector.copyFrom(pivot))
      .subtractToRef(drift, drift)
      .scaleInPlace(dt > TIME_TOLERANCE && !isFresh ? 1 / dt : 0);
    if (dt <= TIME_TOLERANCE) drift.copyFrom(lastDrift);
    if (isFresh) this.stage = "riding";
    if (isSettled && this.stage === "riding") this.settle(carrier);
  }

  /** Leaves only the main target's own move to be measured, so that its fixed steps still show. */
  steady(target: Tracker): void {
    const { stage, slipped, owner } = this;
    if (target !== owner.target || (stage === "riding" && slipped.lengthSquared() === 0)) return;
    const { step, velocity } = target;
    const { fromScene, toScene, drift } = owner.space;
    const { dt } = owner.frame;
    this.isSteadied = true;
    lastVelocity.copyFrom(velocity);
    // Until the new carrier is known, the best guess is that the target goes on through the scene as it did.
    if (stage !== "riding") velocity.addInPlace(fromScene.vector(vector.copyFrom(this.pace)));
    if (stage === "new") fromScene.vector(drift.scaleToRef(dt, vector));
    else slipped.scaleToRef(-dt, vector);
    wholeStep.copyFrom(step);
    const jitter = JITTER * (1 + toScene.point(onCarrier.copyFrom(target.position)).length());
    if (step.addInPlace(vector).length() < 2 * jitter) step.setAll(0);
  }

  endFrame(): void {
    const { target, frame } = this.owner;
    const hasTime = frame.dt > TIME_TOLERANCE;
    let isKnown = hasTime;
    if (!this.isSteadied) {
      this.slipped.setAll(0);
    } else if (this.stage === "riding") {
      target.step.copyFrom(wholeStep);
      if (hasTime) target.velocity.addInPlace(this.slipped);
    } else {
      isKnown = this.board();
    }
    this.isSteadied = false;
    if (this.stage === "new") this.stage = "measuring";
    else if (isKnown) this.stage = "riding";
    if (this.stage === "riding" && hasTime) this.paceToRef(this.pace);
  }

  /**
   * While the carrier changes, the main target seems to go on as it did, and then to come to its new speed smoothly.
   * Gives whether that speed is known.
   */
  private board(): boolean {
    const { slip, owner } = this;
    const { target, space } = owner;
    const { step, velocity } = target;
    const { dt } = owner.frame;
    const hasMoved = step.lengthSquared() > 0;
    const isBetweenSteps = !hasMoved && space.drift.length() < STILL && velocity.length() > STILL;
    const isKnown = this.stage === "measuring" && dt > TIME_TOLERANCE && !isBetweenSteps;
    if (this.stage === "new") lendCadence(target, space.carrier);
    if (isKnown) {
      if (!hasMoved) velocity.setAll(0);
      // Only what the carriers' own speeds account for: a landing or a jump is the target's.
      space.fromScene.vector(this.paceToRef(slip).subtractInPlace(this.pace));
      const share = Vector3.Dot(lastVelocity.subtractInPlace(velocity), slip) / slip.lengthSquared() || 0;
      // A new carrier's first move may be one step that was taken for two.
      slip.scaleInPlace(this.timeLeft > 0 ? clamp(share, 0, target.moveCadence.isStepped ? 2 : 1) : 0);
      velocity.addInPlace(this.slipped.copyFrom(slip));
      slip.scaleToRef(dt, vector);
    } else {
      velocity.copyFrom(lastVelocity).scaleToRef(dt, vector).subtractInPlace(wholeStep);
    }
    step.copyFrom(wholeStep).addInPlace(vector);
    target.position.addInPlace(vector);
    this.offset.subtractInPlace(vector.applyRotationQuaternionInPlace(this.tilt.rotation));
    this.place(space.carrier ?? SCENE);
    return isKnown;
  }

  private paceToRef(result: Vector3): Vector3 {
    const { carrier, drift } = this.owner.space;
    if (!carrier) return result.copyFrom(drift);
    return carrier.step
      .scaleToRef(-1 / this.owner.frame.dt, result)
      .addInPlace(carrier.velocity)
      .addInPlace(drift);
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
    if (!carrier.isAlive && !carrier.isFailing) {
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
    move.vector(this.slipped);
    this.owner.move(move);
  }

  /** From here on, the coordinates are just the carrier's, or the scene's. */
  private settle(carrier: Tracker | Move): void {
    const { offset } = this;
    if (offset.lengthSquared() > SETTLED * SETTLED) this.owner.move(move.setShift(offset));
    offset.setAll(0);
    this.place(carrier);
    this.owner.space.isScene = !this.owner.space.carrier;
    if (this.owner.space.isScene) this.owner.space.drift.copyFrom(this.pace.setAll(0));
  }

  private place({ position, rotation }: Tracker | Move): void {
    const { toScene } = this.owner.space;
    this.offset.applyRotationQuaternionToRef(rotation, toScene.position).addInPlace(position);
    rotation.multiplyToRef(this.tilt.rotation, toScene.rotation);
    this.owner.space.fromScene.setInverse(toScene);
  }
}
