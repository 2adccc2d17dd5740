import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Angles } from "../maths/angles.js";
import { clamp, TIME_TOLERANCE } from "../maths/scalars.js";
import { Pose } from "../rig/pose.js";
import type { Shared } from "../rig/shared.js";

const [POSITION, PIVOT, FOCUS, TRAIL, YAW, PITCH, ROLL, FOV, HEIGHT, GUARD, CHANNELS] = [
  0, 3, 6, 9, 12, 13, 14, 15, 16, 17, 18,
];

const channels = (): number[] => new Array<number>(CHANNELS).fill(0);
const values = channels();
const bent = new Angles();

/**
 * Hides a break in a stream of poses. The camera keeps its place and velocity, and its difference from the new poses
 * dies away.
 */
export class Inertia {
  isActive = false;
  /** The last two results, which give the velocity. */
  private last = new Pose();
  private beforeLast = new Pose();
  private lastDt = 0;
  private hasLast = false;
  /** The last result for which time passed, while later ones took none: looking in a pause is no velocity. */
  private readonly beforePause = new Pose();
  private isPaused = false;

  private readonly angles = new Angles();
  private readonly offset = channels();
  private readonly velocity = channels();
  /** The first new pose, kept until a second one shows how the new poses move. */
  private readonly first = channels();
  private stage: "starting" | "measuring" | "fading" = "starting";
  private time = 0;
  private duration = 0;
  private keepsVelocity = true;

  /** The next pose is the first after a break. Without `keepsVelocity`, only the camera's place is kept. */
  start(duration: number, keepsVelocity = true): void {
    this.keepsVelocity = keepsVelocity;
    this.isActive = this.hasLast;
    this.stage = "starting";
    this.duration = duration;
  }

  /** Forgets the past, as after a cut. */
  stop(): void {
    this.isActive = this.hasLast = false;
  }

  warp(delta: Vector3): void {
    this.last._shift(delta);
    this.beforeLast._shift(delta);
    this.beforePause._shift(delta);
    for (const channel of [POSITION, PIVOT, FOCUS]) {
      delta.asArray().forEach((part, axis) => (this.first[channel + axis] += part));
    }
  }

  apply(pose: Pose, shared: Shared): void {
    if (this.isActive) this.bend(pose, shared);
    if (shared.dt > TIME_TOLERANCE || !this.hasLast) {
      const spare = this.beforeLast;
      this.beforeLast = this.last;
      this.last = spare;
      this.lastDt = this.hasLast ? shared.dt : 0;
      this.isPaused = false;
    } else if (!this.isPaused) {
      this.beforePause._copyFrom(this.last);
      this.isPaused = true;
    }
    this.last._copyFrom(pose);
    this.hasLast = true;
  }

  private bend(pose: Pose, shared: Shared): void {
    const { offset, velocity, first, last } = this;
    const { dt } = shared;
    if (this.stage === "starting") this.capture(pose, shared);
    else this.time += dt;
    this.read(pose, shared, values);
    if (this.stage === "measuring" && dt > TIME_TOLERANCE) {
      for (let channel = 0; channel < GUARD; channel++) velocity[channel] -= (values[channel] - first[channel]) / dt;
      this.stage = "fading";
    } else if (this.stage !== "fading") {
      for (let channel = 0; channel < CHANNELS; channel++) first[channel] = values[channel];
      this.stage = "measuring";
    }
    this.isActive = this.time < this.duration - TIME_TOLERANCE;
    if (!this.isActive) return;

    // Quintic curves that start with the offset and the velocity, and end at rest with no acceleration.
    const t = this.time / this.duration;
    const rest = (1 - t) ** 3;
    const offsetShare = rest * (1 + 3 * t + 6 * t * t);
    const velocityShare = this.keepsVelocity ? rest * (1 + 3 * t) * this.time : 0;
    for (let channel = 0; channel < CHANNELS; channel++) {
      values[channel] += offset[channel] * offsetShare + velocity[channel] * velocityShare;
    }
    if (pose._guardWeight === 0) {
      pose._guardRadius = last._guardRadius;
      pose._recoveryTime = last._recoveryTime;
    }
    this.write(pose, shared);
  }

  private capture(pose: Pose, shared: Shared): void {
    const { offset, velocity, first, last, lastDt } = this;
    this.angles.read(last.rotation, shared.handedness);
    this.read(lastDt > 0 ? this.beforeLast : last, shared, first);
    this.read(this.isPaused ? this.beforePause : last, shared, velocity);
    this.read(last, shared, offset);
    this.read(pose, shared, values);
    for (let channel = 0; channel < CHANNELS; channel++) {
      velocity[channel] = lastDt > 0 && channel !== GUARD ? (velocity[channel] - first[channel]) / lastDt : 0;
      offset[channel] += velocity[channel] * shared.dt - values[channel];
    }
    if (last.orthoHeight === 0) offset[HEIGHT] = 0;
    this.duration -= shared.dt;
    this.time = 0;
  }

  private read(pose: Pose, { handedness }: Shared, result: number[]): void {
    const { yaw, pitch, roll } = this.angles.follow(pose.rotation, handedness);
    pose.position.toArray(result, POSITION);
    pose.pivot.toArray(result, PIVOT);
    pose.focus.toArray(result, FOCUS);
    pose._trail.toArray(result, TRAIL);
    result[YAW] = yaw;
    result[PITCH] = pitch;
    result[ROLL] = roll;
    result[FOV] = pose.fov;
    result[HEIGHT] = pose.orthoHeight;
    result[GUARD] = pose._guardWeight;
  }

  private write(pose: Pose, { handedness }: Shared): void {
    pose.position.fromArray(values, POSITION);
    pose.pivot.fromArray(values, PIVOT);
    pose.focus.fromArray(values, FOCUS);
    pose._trail.fromArray(values, TRAIL);
    bent.yaw = values[YAW];
    bent.pitch = values[PITCH];
    bent.roll = values[ROLL];
    bent.toQuaternion(handedness, pose.rotation);
    pose.fov = values[FOV];
    if (pose.orthoHeight > 0) pose.orthoHeight = Math.max(values[HEIGHT], pose.orthoHeight / 100);
    pose._guardWeight = clamp(values[GUARD], 0, 1);
  }
}
