import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Move } from "../maths/move.js";
import { copy } from "../maths/copy.js";
import { lerp, RADIANS } from "../maths/scalars.js";
import type { StoredNames } from "../support/stored.js";
import { ArmPath } from "./armPath.js";
import { Effects } from "./effects.js";
import { WallNote } from "./wallNote.js";

export const MIN_FOV = 0.1;
export const MAX_FOV = 179;
export const DEFAULT_FAR = 10_000;

/** Where the camera is and what it sees. */
export interface CameraPose {
  readonly position: Vector3;
  /** Forward is +Z in both handednesses. */
  readonly rotation: Quaternion;
  /** The point that the arm turns about. With no arm, the position. */
  readonly pivot: Vector3;
  /** Where the pivot would be without lag and occlusion. */
  readonly focus: Vector3;
  /** Vertical, in degrees. */
  readonly fov: number;
  readonly near: number;
  readonly far: number;
  /** The height of an orthographic view, or 0 for perspective. */
  readonly orthoHeight: number;
  /**
   * From 0 for perspective to 1 for orthographic. In a blend, the view's height at any depth is that far from the
   * perspective one to `orthoHeight`.
   */
  readonly orthoWeight: number;
}

/** A frame asks about one lens many times. */
const lastSlope = { fov: NaN, slope: NaN };

function slopeOf(fov: number): number {
  if (fov !== lastSlope.fov) lastSlope.slope = Math.tan((fov * RADIANS) / 2);
  lastSlope.fov = fov;
  return lastSlope.slope;
}

/** Half the view's height in metres, at a depth. */
export function halfHeightAt(lens: Pick<CameraPose, "fov" | "orthoHeight" | "orthoWeight">, depth: number): number {
  return lerp(Math.max(depth, 0) * slopeOf(lens.fov), lens.orthoHeight / 2, lens.orthoWeight);
}

export const storedPose: StoredNames = {
  position: "Position",
  rotation: "Rotation",
  pivot: "Pivot",
  focus: "Focus",
  fov: "Fov",
  near: "Near",
  far: "Far",
  orthoHeight: "OrthoHeight",
  _perspectiveShare: "PerspectiveShare",
  _attached: null,
  _arm: "Arm",
  _walls: "Walls",
  _effects: "Effects",
};

/** The pose that nodes change. They write the position, rotation and lens; the pivot and focus follow. */
export class Pose implements CameraPose {
  readonly position: Vector3 = new Vector3();
  readonly rotation: Quaternion = new Quaternion();
  readonly pivot: Vector3 = new Vector3();
  readonly focus: Vector3 = new Vector3();
  fov = 60;
  near = 0.1;
  far = DEFAULT_FAR;
  orthoHeight = 0;

  /** @internal What is left of perspective in an orthographic view. 0 unless in a blend, so a node need not set it. */
  _perspectiveShare = 0;
  /** @internal The name of the target whose heading is the `attached` space. Each run of a rig starts it anew. */
  _attached = "target";
  /** @internal */
  readonly _arm: ArmPath = new ArmPath();
  /** @internal */
  readonly _walls: WallNote = new WallNote();
  /** @internal */
  readonly _effects: Effects = new Effects();

  get orthoWeight(): number {
    return this.orthoHeight > 0 ? 1 - this._perspectiveShare : 0;
  }

  /**
   * Starts the pose over at another place, which is its pivot and focus too: any arm and lag are left behind. For the
   * rest of the rig, the `attached` space is the heading of the target that is named.
   */
  jumpTo(position: Vector3, target = "target"): void {
    this._attached = target;
    this.position.copyFrom(position);
    this._arm.origin.copyFrom(position);
    this._arm.trail.setAll(0);
    this._arm.shoulder.setAll(0);
    this._arm.isAnchored = this._arm.isPlaced = this._walls.isHeldIn = false;
    this._walls.clearRadius = this._walls.memberCount = this._arm.swing = this._arm.lift = 0;
  }

  /** Moves the pose as lag does: the focus stays, so occlusion still knows where the subject is. */
  trailTo(position: Vector3): void {
    if (!this._arm.isAnchored) this._arm.trail.addInPlace(position).subtractInPlace(this.position);
    this.position.copyFrom(position);
  }

  /** Fixes the pivot and focus where they are, as an arm does: from here on only the position moves. */
  holdPivot(): void {
    this._arm.isAnchored = true;
  }

  /** Names a point for a later `Occlusion` to keep in sight, in place of the focus. Call it for each member of a group. */
  keepInSight(point: Vector3): void {
    this._walls.addMember(point);
    this._walls.clearRadius = 0;
  }

  /** Moves the position, the pivot and the focus alike. */
  shift(delta: Vector3): void {
    this.position.addInPlace(delta);
    this.pivot.addInPlace(delta);
    this.focus.addInPlace(delta);
    this._arm.origin.addInPlace(delta);
    this._walls.clearCenter.addInPlace(delta);
    for (let index = 0; index < this._walls.memberCount; index++) this._walls.members[index].addInPlace(delta);
  }

  /**
   * Shakes the picture and leaves the aim alone, by `[right, up, forward]` in metres and `[yaw, pitch, roll]` in degrees.
   * Shakes add up, blend, and are scaled by `motionScale`.
   */
  addShake(offset: Vector3, angles: Vector3): void {
    const effects = this._effects;
    effects.isShaken = true;
    effects.shakeOffset.addInPlace(offset);
    effects.shakeAngles.addInPlace(angles);
  }

  /** Half the view's height in metres, at a depth. */
  halfHeightAt(depth: number): number {
    return halfHeightAt(this, depth);
  }

  /** Makes the view orthographic and this high, wholly or by some weight. A height of 0 is perspective. */
  setOrtho(height: number, weight = 1): void {
    const isOrtho = height > 0 && weight > 0;
    this.orthoHeight = isOrtho ? height : 0;
    this._perspectiveShare = isOrtho ? Math.max(1 - weight, 0) : 0;
  }

  /** @internal Takes all of it into other coordinates. */
  _move(move: Move): this {
    const { _arm: arm, _walls: walls } = this;
    move.point(this.position);
    move.turn(this.rotation);
    move.point(this.pivot);
    move.point(this.focus);
    move.point(arm.origin);
    move.vector(arm.trail);
    move.vector(arm.shoulder);
    move.point(walls.clearCenter);
    for (let index = 0; index < walls.memberCount; index++) move.point(walls.members[index]);
    return this;
  }

  /** @internal Brings the pivot and focus up to date with the position. */
  _settle(): void {
    if (this._arm.isAnchored) return;
    this.pivot.copyFrom(this.position);
    this.position.subtractToRef(this._arm.trail, this.focus);
  }

  /**
   * @internal The radius of the smallest sphere about the position that holds the near plane. Only the perspective share
   * counts: an orthographic plane is as large as the view, and no level has room for that.
   */
  _nearPlaneRadius(frame: { aspectRatio: number; hasFirstWallRules: boolean }): number {
    const { hasFirstWallRules } = frame;
    const aspectRatio = this._effects.aspectRatioIn(frame);
    const { near } = this;
    const halfHeight = hasFirstWallRules ? halfHeightAt(this, near) : near * slopeOf(this.fov);
    const share = hasFirstWallRules ? 1 : 1 - this.orthoWeight;
    return share * Math.sqrt(near * near + halfHeight * halfHeight * (1 + aspectRatio * aspectRatio));
  }

  /** @internal */
  _isFinite(): boolean {
    const { position, rotation } = this;
    // Squared, so that a place too far off to do geometry with fails too.
    const place = position.lengthSquared() + this._arm.trail.lengthSquared() + rotation.lengthSquared();
    return (place + this.fov + this.near + this.far + this.orthoHeight) * 0 === 0 && place < 1e60;
  }

  clone(): Pose {
    return new Pose().copyFrom(this);
  }

  /** Takes all of another pose: its arm, shake, look and variables too. */
  copyFrom(other: Pose): this {
    copy(this.position, other.position);
    this.rotation.copyFrom(other.rotation);
    copy(this.pivot, other.pivot);
    copy(this.focus, other.focus);
    this.fov = other.fov;
    this.near = other.near;
    this.far = other.far;
    this.orthoHeight = other.orthoHeight;
    this._perspectiveShare = other._perspectiveShare;
    this._attached = other._attached;
    this._arm.copyFrom(other._arm);
    this._walls.copyFrom(other._walls);
    this._effects.copyFrom(other._effects);
    return this;
  }

  /** @internal Blends all but the position and rotation, whose path the caller chooses. */
  _blendToward(other: Pose, amount: number): void {
    // Blended with a group, a single subject is one more member.
    if (this._walls.isGroup !== other._walls.isGroup) this.keepInSight((this._walls.isGroup ? other : this).pivot);
    Vector3.LerpToRef(this.pivot, other.pivot, amount, this.pivot);
    Vector3.LerpToRef(this.focus, other.focus, amount, this.focus);
    this.fov = lerp(this.fov, other.fov, amount);
    this.near = lerp(this.near, other.near, amount);
    // A far of 0 is endless, and nothing lies between that and a distance.
    this.far = this.far > 0 && other.far > 0 ? lerp(this.far, other.far, amount) : amount < 0.5 ? this.far : other.far;
    if (this.orthoHeight > 0 || other.orthoHeight > 0) {
      const weight = lerp(this.orthoWeight, other.orthoWeight, amount);
      this.setOrtho(lerp(this.orthoHeight, other.orthoHeight, (other.orthoWeight * amount) / weight), weight);
    }
    this._arm.blendToward(other._arm, amount);
    this._walls.blendToward(other._walls, amount);
    this._effects.blendToward(other._effects, amount);
  }
}
