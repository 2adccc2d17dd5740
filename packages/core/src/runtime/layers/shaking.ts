import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Pose } from "../../contracts/pose.js";
import { Angles } from "../../maths/angles.js";
import { noise } from "../../maths/noise.js";
import { requireFinite } from "../../maths/scalars.js";
import { unrotateToRef } from "../../maths/space.js";
import type { FrameState } from "../frameState.js";

/** A hit that shakes the camera. */
export interface ImpulseOptions {
  /** Where it happens. Without one, it is felt in full wherever the camera is. */
  position?: Vector3;
  /** At 1, it moves a camera that is right there by up to 0.1 m, and turns it by up to 2°. Default: 1. */
  strength?: number;
  /** The distance from the camera at which it is no longer felt. Default: 30 m. */
  radius?: number;
  /** Default: 0.5 s. */
  duration?: number;
  /** Default: 12 Hz. */
  frequency?: number;
}

export interface Impulse extends Required<Omit<ImpulseOptions, "position">> {
  readonly position: Vector3 | null;
  time: number;
}

const KICK = 0.1;
const TURN = 2;

const offset = new Vector3();
const kickAngles = new Vector3();
const angles = new Angles();
const turn = new Quaternion();

export function createImpulse({
  position,
  strength = 1,
  radius = 30,
  duration = 0.5,
  frequency = 12,
}: ImpulseOptions): Impulse {
  if (position) requireFinite(position.x + position.y + position.z, "The impulse's position");
  return {
    position: position ? new Vector3(position.x, position.y, position.z) : null,
    strength: Math.min(requireFinite(strength, "strength", 0), 1e6),
    radius: requireFinite(radius, "radius", Number.MIN_VALUE),
    duration: requireFinite(duration, "duration", Number.MIN_VALUE),
    frequency: Math.min(requireFinite(frequency, "frequency", 0), 1e6),
    time: 0,
  };
}

/** Moves the impulses on, drops those that are over, and adds `share` of the rest to the pose's shake. */
export function feelImpulses(impulses: Impulse[], pose: Pose, share: number, { dt, handedness }: FrameState): void {
  let count = 0;
  for (let index = 0; index < impulses.length; index++) {
    const impulse = impulses[index];
    const { position, radius, duration } = impulse;
    impulse.time += dt;
    if (impulse.time >= duration) continue;
    impulses[count++] = impulse;

    const nearness = position ? Math.max(1 - Vector3.Distance(position, pose.position) / radius, 0) : 1;
    const size = share * impulse.strength * (nearness * (1 - impulse.time / duration)) ** 2;
    const phase = impulse.time * impulse.frequency;
    // It pushes the camera away from itself, or with no place, down.
    if (position) unrotateToRef(pose.position.subtractToRef(position, offset).normalize(), pose.rotation, offset);
    else offset.set(0, -1, 0);
    offset.scaleInPlace(KICK * size * Math.sin(2 * Math.PI * phase));
    offset.x *= handedness;
    pose.addShake(offset, kickAngles.set(noise(0, phase), noise(1, phase), noise(2, phase)).scaleInPlace(TURN * size));
  }
  impulses.length = count;
}

/** Shake is gathered apart from the pose, so that the aim stays still, and is put on at the very end. */
export function applyShake(pose: Pose, { handedness, motionScale }: FrameState): void {
  const { shakeOffset, shakeAngles } = pose._effects;
  shakeOffset.scaleToRef(motionScale, offset).x *= handedness;
  angles.yaw = shakeAngles.x * motionScale;
  angles.pitch = shakeAngles.y * motionScale;
  angles.roll = shakeAngles.z * motionScale;
  if (!(offset.lengthSquared() + Math.abs(angles.yaw) + Math.abs(angles.pitch) + Math.abs(angles.roll) < 1e60)) return;
  pose.position.addInPlace(offset.applyRotationQuaternionInPlace(pose.rotation));
  pose.rotation.multiplyInPlace(angles.toQuaternion(handedness, turn));
}
