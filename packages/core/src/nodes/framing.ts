import { Vector2, type Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { CheckReport } from "../contracts/defineNode.js";
import { field, type FieldValues } from "../contracts/field.js";
import type { NodeFrame } from "../contracts/nodeFrame.js";
import type { Pose } from "../contracts/pose.js";
import { trail } from "../maths/dampers.js";
import { wrapDegrees } from "../maths/scalars.js";
import { WorldPoint } from "../maths/space.js";
import type { StoredNames } from "../support/stored.js";

/** The fields of a node that keeps a target at a place on screen. */
export const framingFields = {
  target: field.string("The target's name. Once it is gone, its last place stands in.", { default: "target" }),
  offset: field.vector("The point to frame: right, up and forward of the target, by its heading.", {
    default: [0, 0, 0],
    unit: "m",
  }),
  screen: field.vector2("Its place, right and up from the view's centre; the edges are at -1 and 1.", {
    default: [0, 0],
  }),
  deadZone: field.vector2("Half the size of the box about `screen` in which it moves nothing.", {
    default: [0, 0],
    min: 0,
  }),
  hardZone: field.vector2("Half the size of the box about `screen` that it never leaves. By default, no limit.", {
    min: 0,
  }),
  time: field.number(
    "How long the view trails in the soft zone, which lies between those two boxes. A turn of the arm is never trailed.",
    {
      default: 0.2,
      min: 0,
      unit: "s",
    },
  ),
};

/** While the arm turns, a frame is solved in slices of this many degrees. */
export const SLICE_TURN = 1.5;

export type Framing = FieldValues<typeof framingFields>;

export function checkZones({ deadZone, hardZone }: Framing, report: CheckReport): void {
  if (deadZone && hardZone && (deadZone.x > hardZone.x || deadZone.y > hardZone.y)) {
    report.fault(["deadZone"], '"deadZone" must fit inside "hardZone".');
  }
}

/** Finds the point to frame. False if its target has never been set. */
export function findSubject(fields: Pick<Framing, "target" | "offset">, frame: NodeFrame, result: Vector3): boolean {
  const target = frame.findTarget(fields.target);
  if (!target) return false;
  result.copyFrom(fields.offset).x *= frame.handedness;
  result.applyRotationQuaternionInPlace(target.headingRotation).addInPlace(target.position);
  return true;
}

/** What is left of a way out of the dead zone that went from `before` to `now` while the view stood still. */
export function trailExcess(before: number, now: number, dt: number, time: number): number {
  return now === 0 ? 0 : trail(before, before - now, dt, time);
}

/** How the subject was shown in the last frame, so that a turn of the arm can leave it at that place on screen. */
export class LastShot {
  static readonly stored: StoredNames = {
    subject: "Subject",
    pivot: "Pivot",
    place: "Place",
    turn: null,
    yaw: "Yaw",
    pitch: "Pitch",
    isKnown: "IsKnown",
    isTurning: "IsTurning",
  };

  readonly subject: Vector3 = new WorldPoint();
  readonly pivot: Vector3 = new WorldPoint();
  /** Along the view's own x and y, in half heights. */
  readonly place: Vector2 = new Vector2();
  /** The degrees by which the arm turned in this frame. */
  turn = 0;
  private yaw = 0;
  private pitch = 0;
  private isKnown = false;
  private isTurning = false;

  /** Whether the pose is moving for a turn of the arm. Lag after the arm draws a turn out, so it lasts until the pivot moves. */
  checkTurn(pose: Pose, { arm }: NodeFrame): boolean {
    const { yaw, pitch } = arm;
    const hasTurned = Math.abs(yaw - this.yaw) + Math.abs(pitch - this.pitch) > 1e-9;
    this.isTurning = this.isKnown && (hasTurned || (this.isTurning && pose.pivot.equalsWithEpsilon(this.pivot, 1e-6)));
    this.turn = Math.abs(wrapDegrees(yaw - this.yaw)) + Math.abs(pitch - this.pitch);
    this.yaw = yaw;
    this.pitch = pitch;
    this.isKnown = false;
    return this.isTurning;
  }

  /** `seen` is the subject in the view's axes, from the eye. */
  note(pose: Pose, subject: Vector3, pivot: Vector3, seen: Vector3): void {
    const height = pose.halfHeightAt(seen.z);
    this.isKnown = seen.z > 0 && height > 0;
    if (!this.isKnown) return;
    this.subject.copyFrom(subject);
    this.pivot.copyFrom(pivot);
    this.place.set(seen.x / height, seen.y / height);
  }
}
