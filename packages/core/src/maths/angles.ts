import type { Quaternion } from "@babylonjs/core/Maths/math.vector.js";
import type { StoredNames } from "../support/stored.js";
import { lerp, RADIANS, wrapDegrees } from "./scalars.js";
import { type Handedness, VERTICAL } from "./space.js";

export const storedAngles: StoredNames = { yaw: "Yaw", pitch: "Pitch", roll: "Roll" };

/** Yaw (right), pitch (down) and roll (leaning right) in degrees. They may count whole turns. */
export class Angles {
  yaw = 0;
  pitch = 0;
  roll = 0;

  copyFrom(other: Angles): this {
    this.yaw = other.yaw;
    this.pitch = other.pitch;
    this.roll = other.roll;
    return this;
  }

  blendToward(other: Angles, amount: number): void {
    this.yaw = lerp(this.yaw, other.yaw, amount);
    this.pitch = lerp(this.pitch, other.pitch, amount);
    this.roll = lerp(this.roll, other.roll, amount);
  }

  /** Takes the angles of a rotation, with the pitch within ±90. */
  read(rotation: Quaternion, handedness: Handedness): this {
    this.roll = 0;
    this.decompose(rotation, handedness);
    return this;
  }

  /** Takes, of all the angles that give a rotation, those nearest to the present ones. */
  follow(rotation: Quaternion, handedness: Handedness): this {
    const { yaw, pitch, roll } = this;
    this.decompose(rotation, handedness);
    const yawStep = wrapDegrees(this.yaw - yaw);
    const pitchStep = wrapDegrees(this.pitch - pitch);
    const rollStep = wrapDegrees(this.roll - roll);
    const pitchOverPole = wrapDegrees(180 - this.pitch - pitch);
    const level = Math.abs(yawStep) + Math.abs(rollStep);
    const overPole = Math.abs(rollStep) > 90 && 360 - level + Math.abs(pitchOverPole) < level + Math.abs(pitchStep);
    this.yaw = yaw + (overPole ? wrapDegrees(yawStep + 180) : yawStep);
    this.pitch = pitch + (overPole ? pitchOverPole : pitchStep);
    this.roll = roll + (overPole ? wrapDegrees(rollStep + 180) : rollStep);
    return this;
  }

  toQuaternion(handedness: Handedness, result: Quaternion): Quaternion {
    const yaw = (handedness * this.yaw * RADIANS) / 2;
    const pitch = (this.pitch * RADIANS) / 2;
    const roll = (-handedness * this.roll * RADIANS) / 2;
    const sinYaw = Math.sin(yaw);
    const cosYaw = Math.cos(yaw);
    const sinPitch = pitch === 0 ? pitch : Math.sin(pitch);
    const cosPitch = pitch === 0 ? 1 : Math.cos(pitch);
    const sinRoll = roll === 0 ? 0 : Math.sin(roll);
    const cosRoll = roll === 0 ? 1 : Math.cos(roll);
    result.x = cosYaw * sinPitch * cosRoll + sinYaw * cosPitch * sinRoll;
    result.y = sinYaw * cosPitch * cosRoll - cosYaw * sinPitch * sinRoll;
    result.z = cosYaw * cosPitch * sinRoll - sinYaw * sinPitch * cosRoll;
    result.w = cosYaw * cosPitch * cosRoll + sinYaw * sinPitch * sinRoll;
    return result;
  }

  private decompose(rotation: Quaternion, handedness: Handedness): void {
    const { x, y, z, w } = rotation;
    const forwardX = 2 * (x * z + w * y);
    const forwardZ = 1 - 2 * (x * x + y * y);
    const level = Math.sqrt(forwardX * forwardX + forwardZ * forwardZ);
    this.pitch = Math.atan2(2 * (w * x - y * z), level) / RADIANS;
    if (level > VERTICAL) {
      this.yaw = (handedness * Math.atan2(forwardX, forwardZ)) / RADIANS;
      this.roll = (-handedness * Math.atan2(2 * (x * y + w * z), 1 - 2 * (x * x + z * z))) / RADIANS;
    } else {
      // At a pole yaw and roll are one turn: the roll stays, and the yaw takes the rest.
      const turn = (handedness * Math.atan2(2 * (w * y - x * z), 1 - 2 * (y * y + z * z))) / RADIANS;
      this.yaw = turn - Math.sign(this.pitch) * this.roll;
    }
  }
}
