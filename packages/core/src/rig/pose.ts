import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { lerp, RADIANS } from "../maths/scalars.js";
import { Extras } from "./extras.js";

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

/** Half the view's height in metres, at a depth. */
export function halfHeightAt(lens: Pick<CameraPose, "fov" | "orthoHeight" | "orthoWeight">, depth: number): number {
  return lerp(Math.max(depth, 0) * Math.tan((lens.fov * RADIANS) / 2), lens.orthoHeight / 2, lens.orthoWeight);
}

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
  /** @internal From the focus to the pivot, apart from any push out of an overlap. */
  readonly _trail: Vector3 = new Vector3();
  /** @internal From the pivot to where the arm starts. */
  readonly _shoulder: Vector3 = new Vector3();
  /** @internal Whether the pivot and focus are fixed, so that only the position moves from here on. */
  _isAnchored = false;
  /** @internal */
  _hasArm = false;
  /** @internal The last arm's length, and what occlusion has left of it. */
  _armLength = 0;
  /** @internal */
  _actualLength = 0;
  /** @internal The share of the pose that asks to be kept out of walls. */
  _guardWeight = 0;
  /** @internal */
  _guardRadius = 0;
  /** @internal */
  _recoveryTime = 0;
  /** @internal */
  _poleTime = 0;
  /** @internal A sphere that is known to be clear of walls, with a way to the focus. */
  readonly _clearCenter: Vector3 = new Vector3();
  /** @internal */
  _clearRadius = 0;
  /** @internal Whether occlusion has shortened any leg. */
  _isHeldIn = false;

  /** @internal */
  readonly _extras: Extras = new Extras();

  get orthoWeight(): number {
    return this.orthoHeight > 0 ? 1 - this._perspectiveShare : 0;
  }

  /** Starts the pose over at another place, which is its pivot and focus too: any arm and lag are left behind. */
  jumpTo(position: Vector3): void {
    this.position.copyFrom(position);
    this._trail.setAll(0);
    this._shoulder.setAll(0);
    this._isAnchored = this._hasArm = this._isHeldIn = false;
    this._clearRadius = 0;
  }

  /** Moves the pose as lag does: the focus stays, so occlusion still knows where the subject is. */
  trailTo(position: Vector3): void {
    if (!this._isAnchored) this._trail.addInPlace(position).subtractInPlace(this.position);
    this.position.copyFrom(position);
  }

  /** @internal */
  _setOrtho(height: number, weight = 1): void {
    const isOrtho = height > 0 && weight > 0;
    this.orthoHeight = isOrtho ? height : 0;
    this._perspectiveShare = isOrtho ? Math.max(1 - weight, 0) : 0;
  }

  /** @internal Brings the pivot and focus up to date with the position. */
  _settle(): void {
    if (this._isAnchored) return;
    this.pivot.copyFrom(this.position);
    this.position.subtractToRef(this._trail, this.focus);
  }

  /** @internal The radius of the smallest sphere about the position that holds the near plane. */
  _nearPlaneRadius(aspectRatio: number): number {
    const { near } = this;
    const halfHeight = halfHeightAt(this, near);
    return Math.sqrt(near * near + halfHeight * halfHeight * (1 + aspectRatio * aspectRatio));
  }

  /** @internal */
  _isFinite(): boolean {
    const { position, rotation } = this;
    // Squared, so that a place too far off to do geometry with fails too.
    const place = position.lengthSquared() + this._trail.lengthSquared() + rotation.lengthSquared();
    return (place + this.fov + this.near + this.far + this.orthoHeight) * 0 === 0 && place < 1e60;
  }

  /** @internal */
  _copyFrom(other: Pose): this {
    this.position.copyFrom(other.position);
    this.rotation.copyFrom(other.rotation);
    this.pivot.copyFrom(other.pivot);
    this.focus.copyFrom(other.focus);
    this.fov = other.fov;
    this.near = other.near;
    this.far = other.far;
    this.orthoHeight = other.orthoHeight;
    this._perspectiveShare = other._perspectiveShare;
    this._trail.copyFrom(other._trail);
    this._shoulder.copyFrom(other._shoulder);
    this._isAnchored = other._isAnchored;
    this._hasArm = other._hasArm;
    this._armLength = other._armLength;
    this._actualLength = other._actualLength;
    this._guardWeight = other._guardWeight;
    this._guardRadius = other._guardRadius;
    this._recoveryTime = other._recoveryTime;
    this._poleTime = other._poleTime;
    this._clearCenter.copyFrom(other._clearCenter);
    this._clearRadius = other._clearRadius;
    this._isHeldIn = other._isHeldIn;
    this._extras.copyFrom(other._extras);
    return this;
  }

  /** @internal Blends all but the position and rotation, whose path the caller chooses. */
  _blendToward(other: Pose, amount: number): void {
    Vector3.LerpToRef(this.pivot, other.pivot, amount, this.pivot);
    Vector3.LerpToRef(this.focus, other.focus, amount, this.focus);
    Vector3.LerpToRef(this._trail, other._trail, amount, this._trail);
    Vector3.LerpToRef(this._shoulder, other._shoulder, amount, this._shoulder);
    this.fov = lerp(this.fov, other.fov, amount);
    this.near = lerp(this.near, other.near, amount);
    // A far of 0 is endless, and nothing lies between that and a distance.
    this.far = this.far > 0 && other.far > 0 ? lerp(this.far, other.far, amount) : amount < 0.5 ? this.far : other.far;
    if (this.orthoHeight > 0 || other.orthoHeight > 0) {
      const weight = lerp(this.orthoWeight, other.orthoWeight, amount);
      this._setOrtho(lerp(this.orthoHeight, other.orthoHeight, (other.orthoWeight * amount) / weight), weight);
    }
    this._isAnchored ||= other._isAnchored;
    this._hasArm ||= other._hasArm;
    this._armLength = lerp(this._armLength, other._armLength, amount);
    this._actualLength = lerp(this._actualLength, other._actualLength, amount);
    this._isHeldIn ||= other._isHeldIn;
    this._extras.blendToward(other._extras, amount);
    this._guardWeight = lerp(this._guardWeight, other._guardWeight, amount);
    const share = this._guardWeight > 0 ? (other._guardWeight * amount) / this._guardWeight : 0;
    this._guardRadius = lerp(this._guardRadius, other._guardRadius, share);
    this._recoveryTime = lerp(this._recoveryTime, other._recoveryTime, share);
    this._poleTime = lerp(this._poleTime, other._poleTime, share);
    this._clearRadius = 0;
  }

  /** @internal */
  _shift(delta: Vector3): void {
    this.position.addInPlace(delta);
    this.pivot.addInPlace(delta);
    this.focus.addInPlace(delta);
    this._clearCenter.addInPlace(delta);
  }
}
