import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { StoredNames } from "../support/stored.js";
import { Angles } from "./angles.js";
import type { Move } from "./move.js";
import { TIME_TOLERANCE } from "./scalars.js";
import { isSnap, sliceCount, turnBetween } from "./slices.js";
import { type Handedness, unrotateToRef, WorldPoint } from "./space.js";

/** The three axes of a place mostly share one time, and so one exponential. */
const lastDecay = { span: NaN, closed: NaN };

/**
 * Solves x' = (goal - x) / time over one frame in which the goal moves steadily by `goalStep`.
 * Takes and gives x - goal. The answer is exact, so it is the same at any frame rate.
 */
export function trail(error: number, goalStep: number, dt: number, time: number): number {
  if (time <= 0) return 0;
  if (dt < TIME_TOLERANCE) return error - goalStep;
  const span = dt / time;
  if (span !== lastDecay.span) {
    lastDecay.span = span;
    lastDecay.closed = -Math.expm1(-span);
  }
  const { closed } = lastDecay;
  return error * (1 - closed) - (goalStep * closed * time) / dt;
}

/** The slices in a second, while a limit is within reach. */
const SLICE_RATE = 120;

const step = new Vector3();
const sliceGoal = new Vector3();
const sliceAxes = new Quaternion();
const sprung = { error: 0.5, velocity: 0.5 };

/** As `trail`, for a critically damped spring that trails as far. The answer is good until the next call. */
export function spring(
  error: number,
  velocity: number,
  goalStep: number,
  dt: number,
  time: number,
): { readonly error: number; readonly velocity: number } {
  if (dt < TIME_TOLERANCE || time < TIME_TOLERANCE) {
    sprung.error = time < TIME_TOLERANCE ? 0 : error - goalStep;
    sprung.velocity = dt < TIME_TOLERANCE ? velocity : goalStep / dt;
    return sprung;
  }
  const rate = 2 / time;
  const goalSpeed = goalStep / dt;
  const excess = error + goalSpeed * time;
  const slope = velocity - goalSpeed + rate * excess;
  const decay = Math.exp(-rate * dt);
  sprung.error = (excess + slope * dt) * decay - goalSpeed * time;
  sprung.velocity = goalSpeed + (velocity - goalSpeed - rate * slope * dt) * decay;
  return sprung;
}

export const storedPointDamper: StoredNames = {
  value: "Value",
  goal: "Goal",
  error: "Error",
  velocity: "Velocity",
  axes: "Axes",
};

/** A place that trails a moving goal. */
export class PointDamper {
  readonly value: Vector3 = new WorldPoint();
  private readonly goal: Vector3 = new WorldPoint();
  private readonly error = new Vector3();
  private readonly velocity = new Vector3();
  private readonly axes = new Quaternion();

  constructor(start: Vector3) {
    this.value.copyFrom(start);
    this.goal.copyFrom(start);
  }

  /** `time` is given for each axis of `axes`. */
  follow(goal: Vector3, dt: number, time: Vector3, axes: Quaternion, isSpring = false): void {
    const { error, velocity } = this;
    const isEven = time.x === time.y && time.x === time.z;
    goal.subtractToRef(this.goal, step);
    this.goal.copyFrom(goal);
    if (!isEven) {
      unrotateToRef(step, axes, step);
      unrotateToRef(error, axes, error);
      unrotateToRef(velocity, axes, velocity);
    }
    if (isSpring) {
      spring(error.x, velocity.x, step.x, dt, time.x);
      error.x = sprung.error;
      velocity.x = sprung.velocity;
      spring(error.y, velocity.y, step.y, dt, time.y);
      error.y = sprung.error;
      velocity.y = sprung.velocity;
      spring(error.z, velocity.z, step.z, dt, time.z);
      error.z = sprung.error;
      velocity.z = sprung.velocity;
    } else {
      error.x = trail(error.x, step.x, dt, time.x);
      error.y = trail(error.y, step.y, dt, time.y);
      error.z = trail(error.z, step.z, dt, time.z);
    }
    if (!isEven) {
      error.applyRotationQuaternionInPlace(axes);
      velocity.applyRotationQuaternionInPlace(axes);
    }
    goal.addToRef(error, this.value);
  }

  /** @internal As `follow` and `limit`, but the axes turn and the limit holds all through the frame, unless `isWhole`. */
  followWithin(
    maxDistance: number,
    goal: Vector3,
    dt: number,
    time: Vector3,
    axes: Quaternion,
    isSpring: boolean,
    isWhole: boolean,
  ): void {
    const isEven = time.x === time.z && (time.x === time.y || (axes.x === 0 && axes.z === 0));
    const degrees = isWhole || isEven ? 0 : turnBetween(this.axes, axes);
    const turn = isSnap(degrees, dt) ? 0 : degrees;
    const isNearLimit = !isWhole && Vector3.Distance(goal, this.value) > maxDistance;
    // A slice turns the axes by a degree at most.
    const count = sliceCount(turn + (isNearLimit ? dt * SLICE_RATE : 0));
    for (let left = count; left > 0; left--) {
      Vector3.LerpToRef(goal, this.goal, 1 - 1 / left, sliceGoal);
      const middle = turn ? Quaternion.SlerpToRef(axes, this.axes, (left - 0.5) / count, sliceAxes) : axes;
      this.follow(sliceGoal, dt / count, time, middle, isSpring);
      this.limit(maxDistance);
    }
    // An axis with no time must have no lag where the turn ends.
    if (turn && time.x * time.y * time.z === 0) this.follow(goal, 0, time, axes, isSpring);
    this.axes.copyFrom(axes);
  }

  /** @internal */
  turnWith(move: Move): void {
    move.turn(this.axes);
    move.vector(this.error);
    move.vector(this.velocity);
  }

  /** Keeps the value within a distance of the goal. */
  limit(maxDistance: number): void {
    const distance = this.error.length();
    if (distance > maxDistance) this.goal.addToRef(this.error.scaleInPlace(maxDistance / distance), this.value);
  }
}

export const storedRotationDamper: StoredNames = {
  value: "Value",
  goal: "Goal",
  angles: "Angles",
  isTrailing: "IsTrailing",
};

/** A rotation that trails a turning goal. Each angle trails by itself, so a level goal gives a level horizon. */
export class RotationDamper {
  readonly value = new Quaternion();
  private readonly goal = new Angles();
  private readonly angles = new Angles();
  private isTrailing = false;

  constructor(start: Quaternion) {
    this.value.copyFrom(start);
  }

  /** @internal */
  turnWith(move: Move): void {
    move.turn(this.value);
    this.goal.yaw += move.yaw;
    this.angles.yaw += move.yaw;
  }

  follow(goal: Quaternion, dt: number, time: number, handedness: Handedness): void {
    const wasTrailing = this.isTrailing;
    this.isTrailing = time > 0;
    if (!this.isTrailing) {
      this.value.copyFrom(goal);
      return;
    }
    const { angles } = this;
    if (!wasTrailing) angles.copyFrom(this.goal.read(this.value, handedness));
    const { yaw, pitch, roll } = this.goal;
    const next = this.goal.follow(goal, handedness);
    angles.yaw = next.yaw + trail(angles.yaw - yaw, next.yaw - yaw, dt, time);
    angles.pitch = next.pitch + trail(angles.pitch - pitch, next.pitch - pitch, dt, time);
    angles.roll = next.roll + trail(angles.roll - roll, next.roll - roll, dt, time);
    angles.toQuaternion(handedness, this.value);
  }
}
