import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Effects } from "../../contracts/effects.js";
import { Pose } from "../../contracts/pose.js";
import { Angles } from "../../maths/angles.js";
import type { Move } from "../../maths/move.js";
import { clamp, TIME_TOLERANCE } from "../../maths/scalars.js";
import type { StoredNames } from "../../support/stored.js";
import type { FrameState } from "../frameState.js";

// Where each part of a pose stands in a list of numbers. Those before PIVOT keep their velocity.
const POSITION = 0;
const YAW = 3;
const PITCH = 4;
const ROLL = 5;
const FOV = 6;
const HEIGHT = 7;
const PIVOT = 8;
const FOCUS = 11;
const GUARD = 14;
const CHANNELS = 15;

const channels = (): number[] => new Array<number>(CHANNELS).fill(0);
const values = channels();
const earlier = channels();
const speeds = channels();
const bent = new Angles();
const vector = new Vector3();

export const storedInertia: StoredNames = {
  isActive: "IsActive",
  history: "History",
  frameTimes: "FrameTimes",
  paused: "Paused",
  isPaused: "IsPaused",
  hasHistory: "HasHistory",
  angles: "Angles",
  offset: "Offset",
  velocity: "Velocity",
  orthoWeightOffset: "OrthoWeightOffset",
  effectsOffset: "EffectsOffset",
  swingOffset: "SwingOffset",
  liftOffset: "LiftOffset",
  first: "First",
  subjectStep: "SubjectStep",
  stage: "Stage",
  keepsVelocity: "KeepsVelocity",
  time: "Time",
  firstTime: "FirstTime",
  duration: "Duration",
};

/**
 * Hides a break in a stream of poses. The camera keeps its place and velocity, and its difference from the new poses
 * dies away.
 */
export class Inertia {
  isActive = false;
  /** The last three results for which time passed, newest first, and how long their frames were. 0 for none. */
  private readonly history = [new Pose(), new Pose(), new Pose()];
  private readonly frameTimes = [0, 0];
  /** The last result, if no time passed for it: looking about in a pause is no velocity. */
  private readonly paused = new Pose();
  private isPaused = false;
  private hasHistory = false;

  private readonly angles = new Angles();
  private readonly offset = channels();
  private readonly velocity = channels();
  private orthoWeightOffset = 0;
  private swingOffset = 0;
  private liftOffset = 0;
  private readonly effectsOffset = new Effects();
  /** The first new pose, kept until a second one shows how the new poses move. */
  private readonly first = new Pose();
  private readonly subjectStep = new Vector3();
  private stage: "starting" | "measuring" | "fading" = "starting";
  private keepsVelocity = true;
  private time = 0;
  /** The length of the first frame, through which the camera simply went on. */
  private firstTime = 0;
  private duration = 0;

  /** The next pose is the first after a break. `subjectStep` is how far the old subject has moved in this frame. */
  start(duration: number, subjectStep: Vector3, keepsVelocity: boolean): void {
    this.isActive = this.hasHistory;
    this.stage = "starting";
    this.duration = duration;
    this.subjectStep.copyFrom(subjectStep);
    this.keepsVelocity = keepsVelocity;
  }

  /** Forgets the past, as after a cut. */
  stop(): void {
    this.isActive = this.hasHistory = false;
  }

  move(move: Move): void {
    for (const pose of [...this.history, this.paused, this.first]) pose._move(move);
    this.angles.yaw += move.yaw;
    for (const list of [this.offset, this.velocity]) {
      for (const at of [POSITION, PIVOT, FOCUS]) move.vector(vector.fromArray(list, at)).toArray(list, at);
    }
  }

  /** Makes the past poses look as if they had had this velocity too. `dt` is the time since the last of them. */
  addVelocity(velocity: Vector3, dt: number): void {
    this.history.forEach((pose, age) => {
      pose.shift(velocity.scaleToRef(-dt, vector));
      dt += this.frameTimes[age] ?? 0;
    });
  }

  /** `isSteered` says that the player's input has moved this pose. */
  apply(pose: Pose, frame: FrameState, isSteered: boolean): void {
    const { history, frameTimes } = this;
    if (this.isActive) this.bend(pose, frame, isSteered);
    this.isPaused = this.hasHistory && frame.dt < TIME_TOLERANCE;
    if (this.isPaused) return void this.paused.copyFrom(pose);

    const oldest = history[2];
    history[2] = history[1];
    history[1] = history[0];
    history[0] = oldest.copyFrom(pose);
    frameTimes[1] = this.hasHistory ? frameTimes[0] : 0;
    frameTimes[0] = this.hasHistory ? frame.dt : 0;
    this.hasHistory = true;
  }

  private bend(pose: Pose, frame: FrameState, isSteered: boolean): void {
    const { offset, velocity } = this;
    const last = this.isPaused ? this.paused : this.history[0];
    if (this.stage === "starting") {
      this.capture(last, pose, frame);
    } else {
      this.time += frame.dt;
      if (this.stage === "measuring" && frame.dt > TIME_TOLERANCE) {
        // While the player steers, the motion is theirs: a flick must not be answered by a swing.
        this.measure(this.first, pose, frame.dt, frame);
        for (let at = 0; at < PIVOT; at++)
          velocity[at] = isSteered || !this.keepsVelocity ? 0 : velocity[at] - speeds[at];
        this.stage = "fading";
      }
    }
    if (this.stage === "measuring") this.first.copyFrom(pose);
    this.isActive = this.time < this.duration - TIME_TOLERANCE;
    if (!this.isActive) return;

    // Quintic curves that start with the offset and the velocity, and end at rest with no acceleration.
    const t = this.time / this.duration;
    const rest = (1 - t) ** 3;
    const offsetShare = rest * (1 + 3 * t + 6 * t * t);
    const velocityShare = rest * (1 + 3 * t) * (this.time - this.firstTime);
    this.read(pose, frame, values);
    for (let at = 0; at < CHANNELS; at++) values[at] += offset[at] * offsetShare + velocity[at] * velocityShare;
    if (pose._walls.weight === 0) {
      pose._walls.radius = last._walls.radius;
      pose._walls.recoveryTime = last._walls.recoveryTime;
    }
    pose._effects.addScaled(this.effectsOffset, offsetShare);
    pose._arm.swing += this.swingOffset * offsetShare;
    pose._arm.lift += this.liftOffset * offsetShare;
    const orthoWeight = clamp(pose.orthoWeight + this.orthoWeightOffset * offsetShare, 0, 1);
    const leastHeight = (pose.orthoHeight || last.orthoHeight) / 100;
    pose.setOrtho(Math.max(values[HEIGHT] / orthoWeight, leastHeight), orthoWeight);
    this.write(pose, frame);
  }

  private capture(last: Pose, pose: Pose, frame: FrameState): void {
    const { offset, velocity, history, frameTimes } = this;
    this.angles.read(last.rotation, frame.handedness);
    velocity.fill(0);
    for (let age = 0; age < 2 && frameTimes[age] > 0; age++) {
      this.measure(history[age + 1], history[age], frameTimes[age], frame);
      // The slower of the two frames counts, so that a jolt in one of them is not carried on.
      for (let at = 0; at < PIVOT; at++) {
        velocity[at] = age === 0 ? speeds[at] : clamp(velocity[at], Math.min(speeds[at], 0), Math.max(speeds[at], 0));
      }
    }

    this.read(last, frame, offset);
    this.read(pose, frame, values);
    for (let at = 0; at < CHANNELS; at++) offset[at] += velocity[at] * frame.dt - values[at];
    // The focus is not guessed at, or it could stray into a wall.
    this.subjectStep.toArray(speeds);
    for (let axis = 0; axis < 3; axis++) {
      offset[PIVOT + axis] += speeds[axis];
      offset[FOCUS + axis] += speeds[axis];
    }
    this.orthoWeightOffset = last.orthoWeight - pose.orthoWeight;
    this.swingOffset = last._arm.swing - pose._arm.swing;
    this.liftOffset = last._arm.lift - pose._arm.lift;
    this.effectsOffset.copyFrom(last._effects);
    this.effectsOffset.addScaled(pose._effects, -1);
    this.time = this.firstTime = frame.dt;
    this.stage = "measuring";
  }

  /** Leaves in `speeds` how fast one pose became another. A pull-in is no velocity: the focus's then stands in. */
  private measure(from: Pose, to: Pose, dt: number, frame: FrameState): void {
    this.read(from, frame, earlier);
    this.read(to, frame, speeds);
    for (let at = 0; at < CHANNELS; at++) speeds[at] = (speeds[at] - earlier[at]) / dt;
    if (to._walls.isHeldIn) speeds.copyWithin(POSITION, FOCUS, FOCUS + 3);
  }

  private read(pose: Pose, { handedness }: FrameState, result: number[]): void {
    const { yaw, pitch, roll } = this.angles.follow(pose.rotation, handedness);
    pose.position.toArray(result, POSITION);
    pose.pivot.toArray(result, PIVOT);
    pose.focus.toArray(result, FOCUS);
    result[YAW] = yaw;
    result[PITCH] = pitch;
    result[ROLL] = roll;
    result[FOV] = pose.fov;
    result[HEIGHT] = pose.orthoHeight * pose.orthoWeight;
    result[GUARD] = pose._walls.weight;
  }

  private write(pose: Pose, { handedness }: FrameState): void {
    pose.position.fromArray(values, POSITION);
    pose.pivot.fromArray(values, PIVOT);
    pose.focus.fromArray(values, FOCUS);
    bent.yaw = values[YAW];
    bent.pitch = values[PITCH];
    bent.roll = values[ROLL];
    bent.toQuaternion(handedness, pose.rotation);
    pose.fov = values[FOV];
    pose._walls.weight = clamp(values[GUARD], 0, 1);
    pose._walls.clearRadius = 0;
  }
}
