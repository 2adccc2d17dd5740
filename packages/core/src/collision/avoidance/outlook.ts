import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Move } from "../../maths/move.js";
import { clamp, lerp, RADIANS, wrapDegrees } from "../../maths/scalars.js";
import { type Handedness, pitchOf, yawOf } from "../../maths/space.js";
import type { StoredNames } from "../../support/stored.js";
import type { Probe } from "../probe.js";
import { Forecast } from "./forecast.js";

/** The arm's turning and the subject's velocity are smoothed over this many seconds. */
const SMOOTHING = 0.06;
/** A turn is expected to die away in this many seconds. */
const TURN_FADE = 0.5;
const MAX_TURN_RATE = 360;
/** This many degrees more in one frame is a new view, as from `setView`. */
const LEAP = 20;
/** Slower than these, in metres and degrees a second, is standing still. */
const STILL_SPEED = 0.1;
const STILL_TURN = 5;
/** The most that lag counts toward the distance, since it is gone when the subject stops. */
const MAX_TRAIL = 0.3;
const SHOULDER_GAP = 0.03;
/** A surface whose normal is at least this upright is ground. */
const GROUND = 0.7;

const side = new Vector3();
const step = new Vector3();

export const storedOutlook: StoredNames = {
  yaw: "Yaw",
  pitch: "Pitch",
  yawRate: "YawRate",
  pitchRate: "PitchRate",
  velocity: "Velocity",
  forecast: null,
  length: null,
  minPitch: null,
  maxPitch: null,
  right: null,
  up: null,
  radius: null,
  handedness: null,
  trail: null,
  from: null,
  to: null,
  shoulderShare: null,
  distance: null,
};

/** An arm as the player has it and as it is going, which can be tried at any moment ahead with any bend. */
export class Outlook {
  /** The unbent arm's direction in the world, and how fast that changes. */
  yaw = 0;
  pitch = 0;
  yawRate = 0;
  pitchRate = 0;
  readonly velocity: Vector3 = new Vector3();

  // Given afresh for each plan.
  readonly forecast: Forecast = new Forecast();
  length = 0;
  minPitch = 0;
  maxPitch = 0;
  /** The shoulder. */
  right = 0;
  up = 0;
  radius = 0;
  handedness: Handedness = 1;
  readonly trail: Vector3 = new Vector3();

  // What the last trial found.
  readonly from: Vector3 = new Vector3();
  readonly to: Vector3 = new Vector3();
  shoulderShare = 1;
  /** From the subject to the camera. */
  distance = 0;

  get isTurning(): boolean {
    return Math.abs(this.yawRate) > STILL_TURN;
  }

  get isMoving(): boolean {
    return this.isTurning || this.velocity.lengthSquared() > 0;
  }

  turnWith(move: Move): void {
    this.yaw += move.yaw;
    move.vector(this.velocity);
  }

  /** Takes in one frame. `view` is the way from the camera to the shoulder. True if the arm has leapt, and not turned. */
  watch(view: Vector3, velocity: Vector3, dt: number, isSteered: boolean): boolean {
    const yaw = yawOf(view, this.handedness, this.yaw);
    const pitch = pitchOf(view);
    const turn = Math.max(Math.abs(wrapDegrees(yaw - this.yaw)), Math.abs(pitch - this.pitch));
    const hasLeapt = !isSteered && turn > LEAP + MAX_TURN_RATE * dt;
    if (hasLeapt) {
      this.yawRate = this.pitchRate = 0;
    } else if (dt > 0) {
      const share = -Math.expm1(-dt / SMOOTHING);
      this.yawRate = lerp(this.yawRate, clamp(wrapDegrees(yaw - this.yaw) / dt, -MAX_TURN_RATE, MAX_TURN_RATE), share);
      this.pitchRate = lerp(this.pitchRate, (pitch - this.pitch) / dt, share);
      Vector3.LerpToRef(this.velocity, velocity, share, this.velocity);
      if (Math.max(this.velocity.lengthSquared(), velocity.lengthSquared()) < STILL_SPEED ** 2) this.velocity.setAll(0);
    }
    this.yaw = yaw;
    this.pitch = pitch;
    return hasLeapt;
  }

  /** How long the arm could be after `time`, turned by `swing` and `lift`. */
  roomAt(probe: Probe, time: number, swing: number, lift: number): number {
    const { from, to, length, radius } = this;
    const ahead = -TURN_FADE * Math.expm1(-time / TURN_FADE);
    const yaw = this.yaw + this.yawRate * ahead + swing;
    const pitch = clamp(this.pitch + this.pitchRate * ahead + lift, this.minPitch, this.maxPitch);
    this.forecast.pivotToRef(time, from);
    this.shoulderShare = 1;
    if (this.right !== 0 || this.up !== 0) {
      this.backToRef(yaw - 90, 0, this.right, side).addInPlace(this.backToRef(yaw, pitch + 90, this.up, step));
      const width = side.length();
      const room = probe.room(from, from.addToRef(side, to), radius);
      if (room < width) this.shoulderShare = Math.max(room - SHOULDER_GAP, 0) / width;
      side.scaleAndAddToRef(this.shoulderShare, from);
    }
    const room = Math.min(
      probe.room(from, from.addToRef(this.backToRef(yaw, pitch, length, step), to), radius),
      length,
    );
    from.addToRef(step.scaleInPlace(room / length), to);
    // A subject that comes toward the camera is nearer to it than the pivot is.
    this.distance = room < length ? Math.min(step.addInPlace(this.trail).length(), room + MAX_TRAIL) : length;
    return room;
  }

  /** Where the ground ends the arm of a player who looks up. That is the view they asked for, and no fault. */
  roomAboveGround(probe: Probe): number {
    if (this.pitch >= 0) return Infinity;
    const from = this.forecast.points[0];
    const end = this.backToRef(this.yaw, this.pitch, this.length, step).addInPlace(from);
    const hit = probe.cast(from, end, this.radius, "path");
    return hit && hit.normal.y > GROUND ? hit.distance : Infinity;
  }

  /** The way from a pivot to its camera. */
  private backToRef(yaw: number, pitch: number, length: number, result: Vector3): Vector3 {
    const level = length * Math.cos(pitch * RADIANS);
    result.x = -this.handedness * Math.sin(yaw * RADIANS) * level;
    result.y = length * Math.sin(pitch * RADIANS);
    result.z = -Math.cos(yaw * RADIANS) * level;
    return result;
  }
}
