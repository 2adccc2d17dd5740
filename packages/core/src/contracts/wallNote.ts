import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { copy } from "../maths/copy.js";
import { lerp } from "../maths/scalars.js";
import type { StoredNames } from "../support/stored.js";

export const storedWallNote: StoredNames = {
  weight: "GuardWeight",
  radius: "GuardRadius",
  recoveryTime: "RecoveryTime",
  poleTime: "PoleTime",
  clearCenter: "ClearCenter",
  clearRadius: "ClearRadius",
  isHeldIn: "IsHeldIn",
  members: "Members",
  memberCount: "MemberCount",
};

/** What `Occlusion` leaves on a pose for the guard: how to keep it out of walls, and what is known of them already. */
export class WallNote {
  /** The share of the pose that asks to be kept out of walls. */
  weight = 0;
  radius = 0;
  recoveryTime = 0;
  poleTime = 0;
  /** A sphere that is known to be clear of walls, with a way to the focus. */
  readonly clearCenter: Vector3 = new Vector3();
  clearRadius = 0;
  /** Whether occlusion has shortened any leg. */
  isHeldIn = false;
  /** The first `memberCount` are the points to keep in sight, in place of the focus. */
  readonly members: Vector3[] = [];
  memberCount = 0;

  /** Whether the subject is a group, whose focus and pivot may be empty air or inside a body. */
  get isGroup(): boolean {
    return this.memberCount > 0;
  }

  private get isBlank(): boolean {
    return this.weight === 0 && this.clearRadius === 0 && this.memberCount === 0 && !this.isHeldIn;
  }

  addMember(point: Vector3): void {
    const { members } = this;
    for (let index = 0; index < this.memberCount; index++) if (members[index].equals(point)) return;
    (members[this.memberCount++] ??= new Vector3()).copyFrom(point);
  }

  copyFrom(other: WallNote): void {
    // Most copies are made before `Occlusion` has run.
    if (other.isBlank && this.isBlank) return;
    this.weight = other.weight;
    this.radius = other.radius;
    this.recoveryTime = other.recoveryTime;
    this.poleTime = other.poleTime;
    copy(this.clearCenter, other.clearCenter);
    this.clearRadius = other.clearRadius;
    this.isHeldIn = other.isHeldIn;
    this.memberCount = other.memberCount;
    for (let index = 0; index < other.memberCount; index++)
      (this.members[index] ??= new Vector3()).copyFrom(other.members[index]);
  }

  blendToward(other: WallNote, amount: number): void {
    this.isHeldIn ||= other.isHeldIn;
    for (let index = 0; index < other.memberCount; index++) this.addMember(other.members[index]);
    this.weight = lerp(this.weight, other.weight, amount);
    // A pose that does not ask for the guard has no say in its settings.
    const share = this.weight > 0 ? (other.weight * amount) / this.weight : 0;
    this.radius = lerp(this.radius, other.radius, share);
    this.recoveryTime = lerp(this.recoveryTime, other.recoveryTime, share);
    this.poleTime = lerp(this.poleTime, other.poleTime, share);
    this.clearRadius = 0;
  }
}
