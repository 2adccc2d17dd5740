import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { copy } from "../maths/copy.js";
import { lerp } from "../maths/scalars.js";
import type { StoredNames } from "../support/stored.js";

export const storedArmPath: StoredNames = {
  origin: "Origin",
  trail: "Trail",
  shoulder: "Shoulder",
  isAnchored: "IsAnchored",
  isPlaced: "HasArm",
  length: "ArmLength",
  actualLength: "ActualLength",
  swing: "Swing",
  lift: "Lift",
};

/** How a pose's position hangs from its focus: by the trail to the pivot, out to the shoulder, and down the arm. */
export class ArmPath {
  /** Where the pose started, or last jumped to. The focus is offset from there. */
  readonly origin: Vector3 = new Vector3();
  /** From the focus to the pivot, apart from any push out of an overlap. */
  readonly trail: Vector3 = new Vector3();
  /** From the pivot to where the arm starts. */
  readonly shoulder: Vector3 = new Vector3();
  /** Whether the pivot and focus are fixed, so that only the position moves from here on. */
  isAnchored = false;
  /** Whether a node has put the pose on an arm. */
  isPlaced = false;
  /** The last arm's length, and what occlusion has left of it. */
  length = 0;
  actualLength = 0;
  /** The yaw and pitch that `Avoid` has added to the view, which the game's steering leaves out. */
  swing = 0;
  lift = 0;

  copyFrom(other: ArmPath): void {
    copy(this.origin, other.origin);
    copy(this.trail, other.trail);
    copy(this.shoulder, other.shoulder);
    this.isAnchored = other.isAnchored;
    this.isPlaced = other.isPlaced;
    this.length = other.length;
    this.actualLength = other.actualLength;
    this.swing = other.swing;
    this.lift = other.lift;
  }

  blendToward(other: ArmPath, amount: number): void {
    Vector3.LerpToRef(this.origin, other.origin, amount, this.origin);
    Vector3.LerpToRef(this.trail, other.trail, amount, this.trail);
    Vector3.LerpToRef(this.shoulder, other.shoulder, amount, this.shoulder);
    this.isAnchored ||= other.isAnchored;
    this.isPlaced ||= other.isPlaced;
    this.length = lerp(this.length, other.length, amount);
    this.actualLength = lerp(this.actualLength, other.actualLength, amount);
    this.swing = lerp(this.swing, other.swing, amount);
    this.lift = lerp(this.lift, other.lift, amount);
  }
}
