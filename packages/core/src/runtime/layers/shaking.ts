import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Pose } from "../../contracts/pose.js";
import { Angles } from "../../maths/angles.js";
import { noise } from "../../maths/noise.js";
import { RADIANS, requireFinite } from "../../maths/scalars.js";
import { unrotateToRef } from "../../maths/space.js";
import type { FrameState } from "../frameState.js";

/** A hit that shakes the camera. */
export interface ImpulseOptions {
  /** Where it happens. Without one, it is felt in full wherever the camera is. */
  position?: Vector3;
  /** At 1, it moves a camera that is right there by up to 0.1 m, and turns it by up to 2°. Default: 1. */
  strength?: number;
  /**
   * The distance at which it is no longer felt: from the camera, or from the middle of an orthographic view, at the
   * subject's depth. Default: 30 m.
   */
  radius?: number;
  /** Default: 0.5 s. */
  duration?: number;
  /** Default: 12 Hz. */
  frequency?: number;
}

export interface Impulse extends Required<Omit<ImpulseOptions, "position">> {
  /** In the scene until its first frame, and from then on in the view's coordinates: it rides along on a carrier. */
  readonly position: Vector3 | null;
  isNew?: boolean;
  time: number;
}

const KICK = 0.1;
const TURN = 2;
/** For each degree of a shake, an orthographic view slides by the share of its height that a 60° view would turn by. */
const SLIDE = RADIANS / (2 * Math.tan(30 * RADIANS));

const offset = new Vector3();
const kickAngles = new Vector3();
const allOffsets = new Vector3();
const allAngles = new Vector3();
const fromFocus = new Vector3();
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
    isNew: true,
    time: 0,
  };
}

/** Moves the impulses on, drops those that are over, and adds `share` of the rest to the pose's shake. */
export function feelImpulses(
  impulses: Impulse[],
  pose: Pose,
  share: number,
  { gameDt, handedness, probe }: FrameState,
): void {
  let count = 0;
  let offsetEnergy = 0;
  let angleEnergy = 0;
  allOffsets.setAll(0);
  allAngles.setAll(0);
  for (let index = 0; index < impulses.length; index++) {
    const impulse = impulses[index];
    const { position, radius, duration } = impulse;
    if (position && impulse.isNew) probe.space?.fromScene.point(position);
    impulse.isNew = false;
    impulse.time += gameDt;
    if (impulse.time >= duration) continue;
    impulses[count++] = impulse;

    // It pushes the camera away from itself, or with no place, down.
    offset.set(0, -1, 0);
    const nearness = position ? Math.max(1 - findPush(position, pose) / radius, 0) : 1;
    const size = share * impulse.strength * (nearness * (1 - impulse.time / duration)) ** 2;
    const phase = impulse.time * impulse.frequency;
    offset.scaleInPlace(KICK * size * Math.sin(2 * Math.PI * phase));
    offset.x *= handedness;
    kickAngles.set(noise(0, phase), noise(1, phase), noise(2, phase)).scaleInPlace(TURN * size);
    allOffsets.addInPlace(offset);
    allAngles.addInPlace(kickAngles);
    offsetEnergy += offset.lengthSquared();
    angleEnergy += kickAngles.lengthSquared();
  }
  impulses.length = count;
  if (count > 0) pose.addShake(limitEnergy(allOffsets, offsetEnergy), limitEnergy(allAngles, angleEnergy));
}

/** Hits that come together swing in step. They are held to what unrelated ones add up to: twice for four. */
function limitEnergy(sum: Vector3, energy: number): Vector3 {
  const square = sum.lengthSquared();
  return square > energy ? sum.scaleInPlace(Math.sqrt(energy / square)) : sum;
}

/** Gives the distance of a hit, and leaves the way that it pushes in `offset`, along the view's axes. */
function findPush(position: Vector3, pose: Pose): number {
  const { orthoWeight, rotation } = pose;
  pose.position.subtractToRef(position, offset);
  if (orthoWeight === 0) {
    const distance = offset.length();
    unrotateToRef(offset.normalize(), rotation, offset);
    return distance;
  }
  // How far back an orthographic camera stands makes no difference to its picture, and nor does a push along the view.
  unrotateToRef(offset, rotation, offset).z *= 1 - orthoWeight;
  unrotateToRef(pose.focus.subtractToRef(position, fromFocus), rotation, fromFocus);
  const depth = offset.z + (pose._arm.isPlaced ? fromFocus.z * orthoWeight : 0);
  const distance = Math.sqrt(offset.x * offset.x + offset.y * offset.y + depth * depth);
  if (offset.lengthSquared() < 1e-12) offset.set(0, -1, 0);
  offset.normalize();
  return distance;
}

/** Shake is gathered apart from the pose, so that the aim stays still, and is put on at the very end. */
export function applyShake(pose: Pose, { handedness, motionScale }: FrameState): void {
  const { shakeOffset, shakeAngles } = pose._effects;
  shakeOffset.scaleToRef(motionScale, offset).x *= handedness;
  angles.yaw = shakeAngles.x * motionScale;
  angles.pitch = shakeAngles.y * motionScale;
  angles.roll = shakeAngles.z * motionScale;
  // A turn would move an orthographic picture by more, the longer the arm. It slides, from halfway through a blend on.
  const flatness = 2 * pose.orthoWeight - 1;
  if (flatness > 0) {
    const slide = SLIDE * pose.orthoHeight * flatness;
    offset.x += angles.yaw * slide * handedness;
    offset.y -= angles.pitch * slide;
    angles.yaw *= 1 - flatness;
    angles.pitch *= 1 - flatness;
  }
  if (!(offset.lengthSquared() + Math.abs(angles.yaw) + Math.abs(angles.pitch) + Math.abs(angles.roll) < 1e60)) return;
  pose.position.addInPlace(offset.applyRotationQuaternionInPlace(pose.rotation));
  pose.rotation.multiplyInPlace(angles.toQuaternion(handedness, turn));
}
