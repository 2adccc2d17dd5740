import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Plan } from "../../collision/avoidance/plan.js";
import { type Arm, type ArmShape, ArmValues, type Direction } from "../../contracts/arm.js";
import type { Pose } from "../../contracts/pose.js";
import { Angles } from "../../maths/angles.js";
import { trail } from "../../maths/dampers.js";
import type { Move } from "../../maths/move.js";
import { clamp, lerp, wrapDegrees } from "../../maths/scalars.js";
import { forwardToRef, pitchOf, unrotateToRef, yawOf } from "../../maths/space.js";
import type { StoredNames } from "../../support/stored.js";
import type { NodeList } from "./nodeList.js";
import type { RigScope } from "./rigScope.js";

/** An arm that is shorter than it wants to be by more than this is held in. */
const HELD_IN = 0.01;
const MAX_ZOOM = 1e6;
/** The last of a glide lands at once: this many degrees, or this share of the length. */
const ARRIVED = 1e-5;

const angles = new Angles();
const turned = new Quaternion();
const vector = new Vector3();

export const storedRigArm: StoredNames = {
  lookYaw: "LookYaw",
  lookPitch: "LookPitch",
  zoom: "Zoom",
  stretch: "Stretch",
  due: ["Due", { yaw: "Yaw", pitch: "Pitch", zoom: "Zoom" }],
  start: ["Start", { heading: "Heading" }],
  cameraAxes: "CameraAxes",
  attached: "Attached",
  placed: "Placed",
  isSteered: "IsSteered",
  isBlocked: "IsBlocked",
  shownLength: "ShownLength",
  resumeLength: "ResumeLength",
  actualLength: "ActualLength",
  otherShare: "OtherShare",
  looked: null,
  resumeZoom: null,
  shape: null,
  plan: null,
  other: null,
  mixedShape: null,
  scope: null,
};

/** Keeps what the player has added to an arm. The shape is read afresh each time, so that it stays live. */
export class RigArm implements Arm, ArmValues {
  shape: ArmShape | undefined = undefined;
  lookYaw = 0;
  lookPitch = 0;
  /** The zoom that the player has asked for, of which `due.zoom` is not shown yet. */
  zoom = 1;
  stretch = 1;
  /** The input that smoothing has yet to show: degrees, and the logarithm of a factor. */
  readonly due: { yaw: number; pitch: number; zoom: number } = { yaw: 0, pitch: 0, zoom: 0 };
  readonly looked: Direction = { yaw: 0, pitch: 0 };
  /** The target as it was when the rig started. */
  readonly start: { heading: number } = { heading: 0 };
  /** The rotation of the `camera` space, as it last was when the arm was placed. */
  readonly cameraAxes: Quaternion = new Quaternion();
  /** The same for the target of the `attached` space. */
  private attached = "target";

  /** The arm as it was last placed. Its `actualLength` is after occlusion. */
  readonly placed: ArmValues = new ArmValues();
  /** Whether the player turned or zoomed it in this frame. The tail of a turn counts, and that of a zoom does not. */
  isSteered = false;
  /** Whether a body was in the arm's way in the last frame. */
  isBlocked = false;
  /** The length on screen in the last frame, after the guard too. Negative before the first. */
  shownLength = -1;
  /** The length that a zoom asks occlusion to go on from, or a negative number. */
  resumeLength = -1;
  /** The factor on the length on screen that gave that. */
  resumeZoom = 1;
  /** The length after occlusion in the last frame. */
  actualLength = 0;
  /** What an `Avoid` node has left in this frame, for `Occlusion` and for `inspect()`. */
  plan: Plan | undefined = undefined;

  /** Where two arms are mixed, the lighter one and its share. The arm then reads as the mix of the two. */
  private other: ArmShape | undefined = undefined;
  private otherShare = 0;
  private mixedShape: ArmShape | undefined = undefined;

  constructor(private readonly scope: RigScope) {}

  /** Finds which node shapes the arm in this frame. */
  reshape(nodes: NodeList): void {
    this.mixedShape = this.plan = undefined;
    this.shape = nodes.findArm();
    if (this.shape !== this.mixedShape) this.other = undefined;
  }

  mixWith(shape: ArmShape, other: ArmShape, share: number): void {
    this.mixedShape = shape;
    this.other = other;
    this.otherShare = share;
  }

  /** Notes the arm as the nodes have left it. */
  finish(): void {
    const { placed } = this;
    const { pose } = this.scope;
    if (this.other) {
      placed.length = this.length;
      placed.yaw = this.yaw;
      placed.pitch = this.pitch;
    }
    placed.actualLength = placed.length * (pose._arm.length > 0 ? pose._arm.actualLength / pose._arm.length : 1);
    this.shownLength = this.actualLength = placed.actualLength;
    this.resumeLength = -1;
    this.plan?.finish(pose);
  }

  get length(): number {
    const own = this.shape ? this.lengthOf(this.shape) : 0;
    return (this.other ? lerp(own, this.lengthOf(this.other), this.otherShare) : own) * this.stretch;
  }

  get yaw(): number {
    const { shape } = this;
    if (!shape) return 0;
    const own = this.yawOf(shape);
    const yaw = this.other ? own + wrapDegrees(this.yawOf(this.other) - own) * this.otherShare : own;
    return shape.minYaw === undefined && shape.maxYaw === undefined ? wrapDegrees(yaw) : yaw;
  }

  get pitch(): number {
    const own = this.shape ? this.pitchOf(this.shape) : 0;
    return this.other ? lerp(own, this.pitchOf(this.other), this.otherShare) : own;
  }

  get worldYaw(): number {
    const { shape } = this;
    if (!shape) return 0;
    if (isLevel(shape)) return wrapDegrees(this.base(shape).heading + this.yaw);
    return angles.read(this.rotationToRef(shape, this.yaw, this.pitch, turned), this.scope.handedness).yaw;
  }

  get worldPitch(): number {
    const { shape } = this;
    if (!shape || isLevel(shape)) return this.pitch;
    return pitchOf(forwardToRef(this.rotationToRef(shape, this.yaw, this.pitch, turned), vector));
  }

  /** `worldYaw` and `worldPitch` after `finish`, for the most part without working them out again. */
  directionToRef(result: { yaw: number; pitch: number }): void {
    const { shape, placed } = this;
    if (shape && isLevel(shape)) {
      result.yaw = wrapDegrees(this.base(shape).heading + placed.yaw);
      result.pitch = placed.pitch;
    } else {
      result.yaw = this.worldYaw;
      result.pitch = this.worldPitch;
    }
  }

  turn(yaw: number, pitch: number): void {
    const { shape } = this;
    if (!shape) return;
    if (yaw !== 0) this.setYaw(shape, this.yawOf(shape) + yaw);
    if (pitch !== 0) this.setPitch(shape, this.pitchOf(shape) + pitch);
  }

  aim(worldYaw: number, worldPitch: number): void {
    const { shape, scope } = this;
    if (!shape) return;
    let yaw = worldYaw - this.base(shape).heading;
    let pitch = worldPitch;
    if (!isLevel(shape)) {
      angles.yaw = worldYaw;
      angles.pitch = worldPitch;
      angles.roll = 0;
      forwardToRef(angles.toQuaternion(scope.handedness, turned), vector);
      unrotateToRef(vector, this.axesOf(shape), vector);
      yaw = yawOf(vector, scope.handedness, this.yaw);
      pitch = pitchOf(vector);
    }
    const { minYaw, maxYaw } = shape;
    const middle = minYaw === undefined || maxYaw === undefined ? shape.yaw : (minYaw + maxYaw) / 2;
    this.setYaw(shape, middle + wrapDegrees(yaw - middle));
    this.setPitch(shape, pitch);
    if (this.other) this.turn(wrapDegrees(yaw - this.yaw), pitch - this.pitch);
  }

  move(move: Move): void {
    this.start.heading += move.yaw;
    move.turn(this.cameraAxes);
  }

  /** Takes all that another arm keeps from frame to frame. */
  copyFrom(other: RigArm): void {
    const { lookYaw, lookPitch, zoom, isSteered, isBlocked, shownLength, actualLength } = other;
    this.lookYaw = lookYaw;
    this.lookPitch = lookPitch;
    this.zoom = zoom;
    this.isSteered = isSteered;
    this.isBlocked = isBlocked;
    this.shownLength = shownLength;
    this.actualLength = actualLength;
    this.start.heading = other.start.heading;
    this.cameraAxes.copyFrom(other.cameraAxes);
    this.attached = other.attached;
    Object.assign(this.placed, other.placed);
    Object.assign(this.due, other.due);
  }

  /** Forgets what occlusion did, and ends the zoom's glide. */
  restart(): void {
    this.due.zoom = 0;
    this.shownLength = -1;
    this.actualLength = this.length;
  }

  /** Zooms to a length at once, if the arm can zoom at all. */
  setLength(length: number): void {
    const { shape, other } = this;
    if (!shape || !canZoom(shape)) return;
    this.due.zoom = 0;
    const mixed = other ? lerp(shape.length, other.length, this.otherShare) : 0;
    this.zoomTo(shape, mixed > 0 ? (length * shape.length) / mixed : length);
  }

  /** Goes on with the turn that another arm has still to make, or with none. */
  takeTurn(other: RigArm | undefined): void {
    this.due.yaw = other?.due.yaw ?? 0;
    this.due.pitch = other?.due.pitch ?? 0;
  }

  takeInput(): void {
    const { shape, due, looked } = this;
    const { lookYaw, lookPitch, zoom } = this.scope.input;
    const isLooking = lookYaw !== 0 || lookPitch !== 0 || due.yaw !== 0 || due.pitch !== 0;
    looked.yaw = looked.pitch = 0;
    this.isSteered = (isLooking || zoom !== 1) && shape?.input === true;
    if (!shape) return;
    if (isLooking && this.isSteered) this.look(shape, lookYaw, lookPitch);
    else due.yaw = due.pitch = 0;
    if (zoom !== 1 && this.isSteered && canZoom(shape)) this.zoomBy(shape, zoom);
    else if (due.zoom !== 0) due.zoom = this.leftOf(due.zoom, due.zoom, shape.zoomTime);
    this.stretch = 1;
  }

  place(pose: Pose, shape: ArmShape): void {
    const { placed, scope } = this;
    this.plan = undefined;
    if (shape.space === "camera") this.cameraAxes.copyFrom(pose.rotation);
    if (shape.space === "attached") this.attached = pose._attached;
    const length = this.lengthOf(shape) * this.stretch;
    const yaw = this.yawOf(shape);
    const pitch = this.pitchOf(shape);
    const { x: right, y: up } = shape.shoulder;
    if (shape === this.shape) {
      placed.length = length;
      placed.yaw = shape.minYaw === undefined && shape.maxYaw === undefined ? wrapDegrees(yaw) : yaw;
      placed.pitch = pitch;
      this.isBlocked = false;
    }

    // A second arm hangs from the end of the first, and occlusion goes by the first one's pivot.
    const isFirst = !pose._arm.isAnchored;
    pose._settle();
    pose._arm.isAnchored = pose._arm.isPlaced = true;
    pose._arm.actualLength = pose._arm.length = length;
    const rotation = this.rotationToRef(shape, yaw, pitch, pose.rotation);
    vector.x = right * scope.handedness;
    vector.y = up;
    vector.z = 0;
    vector.applyRotationQuaternionInPlace(rotation);
    if (isFirst) pose._arm.shoulder.copyFrom(vector);
    pose.position.addInPlace(vector).subtractInPlace(forwardToRef(rotation, vector).scaleInPlace(length));
  }

  private look(shape: ArmShape, yaw: number, pitch: number): void {
    const { due, looked } = this;
    const { lookScale, lookTime } = shape;
    yaw = due.yaw + yaw * lookScale;
    pitch = due.pitch + pitch * lookScale;
    if (lookTime) {
      // What a limit would stop is not kept for later.
      yaw = finite(limitYaw(shape, this.yawOf(shape) + yaw) - this.yawOf(shape));
      pitch = finite(limitPitch(shape, this.pitchOf(shape) + pitch) - this.pitchOf(shape));
    }
    looked.yaw = yaw - (due.yaw = this.leftOf(due.yaw, yaw, lookTime));
    looked.pitch = pitch - (due.pitch = this.leftOf(due.pitch, pitch, lookTime));
    this.turn(looked.yaw, looked.pitch);
  }

  private zoomBy(shape: ArmShape, zoom: number): void {
    const { due, shownLength } = this;
    const goal = this.placed.length * Math.exp(due.zoom);
    const isHeldIn = shownLength >= 0 && this.placed.length - shownLength > HELD_IN;
    const resumes = isHeldIn && (!this.isBlocked || zoom < 1);
    if (resumes) this.setLength(shownLength / this.stretch);
    const from = this.lengthOf(shape);
    const before = due.zoom;
    due.zoom = 0;
    if (resumes) this.setLength((Math.min(shownLength, goal) * zoom) / this.stretch);
    else this.zoomTo(shape, this.lengthOf(shape) * zoom);
    due.zoom = this.leftOf(before, Math.log(this.lengthOf(shape) / from) || 0, shape.zoomTime);
    if (!resumes) return;
    this.resumeZoom = shape.zoomTime ? this.lengthOf(shape) / from || 1 : zoom;
    this.resumeLength = shownLength * this.resumeZoom;
  }

  /** What is still due after a frame whose input took that from `before` to `total`. With no time, input lands at once. */
  private leftOf(before: number, total: number, time = 0): number {
    const { realDt } = this.scope.frame;
    const left = trail(before, realDt > 0 ? before - total : 0, realDt, time);
    return Math.abs(left) > ARRIVED ? left : 0;
  }

  private zoomTo(shape: ArmShape, length: number): void {
    const limited = clamp(length, shape.minLength ?? 0, shape.maxLength ?? Infinity);
    if (shape.length !== 0) this.zoom = clamp(limited / shape.length, 1 / MAX_ZOOM, MAX_ZOOM);
  }

  private lengthOf(shape: ArmShape): number {
    const { zoom } = this.due;
    return clamp(
      shape.length * (zoom === 0 ? this.zoom : this.zoom / Math.exp(zoom)),
      shape.minLength ?? 0,
      shape.maxLength ?? Infinity,
    );
  }

  private yawOf(shape: ArmShape): number {
    return limitYaw(shape, shape.yaw + this.lookYaw);
  }

  private pitchOf(shape: ArmShape): number {
    return limitPitch(shape, shape.pitch + this.lookPitch);
  }

  private setYaw(shape: ArmShape, yaw: number): void {
    this.lookYaw = finite(limitYaw(shape, yaw) - shape.yaw);
  }

  private setPitch(shape: ArmShape, pitch: number): void {
    this.lookPitch = finite(limitPitch(shape, pitch) - shape.pitch);
  }

  /** What a level arm's yaw counts from. */
  private base(shape: ArmShape): { readonly heading: number } {
    if (shape.space === "world") return this.start;
    return (shape.space === "attached" && this.scope.findTarget(this.attached)) || this.scope.target;
  }

  private axesOf(shape: ArmShape): Quaternion {
    return shape.space === "camera" ? this.cameraAxes : this.scope.target.rotation;
  }

  private rotationToRef(shape: ArmShape, yaw: number, pitch: number, result: Quaternion): Quaternion {
    angles.yaw = isLevel(shape) ? this.base(shape).heading + yaw : yaw;
    angles.pitch = pitch;
    angles.roll = 0;
    angles.toQuaternion(this.scope.handedness, result);
    return isLevel(shape) ? result : this.axesOf(shape).multiplyToRef(result, result);
  }
}

function limitYaw(shape: ArmShape, yaw: number): number {
  return clamp(yaw, shape.minYaw ?? -Infinity, shape.maxYaw ?? Infinity);
}

function limitPitch(shape: ArmShape, pitch: number): number {
  return clamp(pitch, shape.minPitch ?? -Infinity, shape.maxPitch ?? Infinity);
}

function isLevel({ space }: ArmShape): boolean {
  return space === "world" || space === "heading" || space === "attached";
}

export function canZoom(shape: ArmShape): boolean {
  return shape.minLength !== undefined || shape.maxLength !== undefined;
}

/** The angles outlive every restart of a rig, so one bad value must never get into them. */
function finite(angle: number): number {
  if (!Number.isFinite(angle)) throw new RangeError(`The arm was turned to ${angle}.`);
  return angle;
}
