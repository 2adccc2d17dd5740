import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { trail } from "../../maths/dampers.js";
import type { Move } from "../../maths/move.js";
import { clamp, lerp } from "../../maths/scalars.js";
import type { StoredNames } from "../../support/stored.js";
import type { ArmCast } from "../anticipation.js";
import type { ArmAid } from "../armSweep.js";
import { SKIN } from "../clearing.js";
import type { Reach } from "../leg.js";
import type { SweepFrame } from "../probe.js";

/** A pull-in that is faster than this, in metres a second or in one frame, is dodged if it can be. */
const PULL_SPEED = 20;
const PULL_STEP = 0.33;
/** The same for a step aside, which is tried in this many parts. */
const SIDE_SPEED = 18;
const SIDE_STEP = 0.6;
const PARTS = 3;
/** The farthest aside, in radians, and the seconds in which that dies away. */
const MAX_ASIDE = 0.45;
const RETURN_TIME = 0.15;
/** An arm that is shorter than the first of these, in metres, recovers in `QUICK_TIME`, and from the second as usual. */
const CLOSE = 1.1;
const NOT_CLOSE = 1.6;
const QUICK_TIME = 0.08;

const straight = new Vector3();
const push = new Vector3();
const trial = new Vector3();
const end = new Vector3();

export const storedDodge: StoredNames = {
  aside: "Aside",
  lastWay: "LastWay",
  radius: "Radius",
  pivotShift: "PivotShift",
  pivot: null,
};

/** For what was not foreseen: when an edge cuts across the arm, the camera slides along it, and does not jump in. */
export class Dodge implements ArmAid {
  /** The sphere that `Occlusion` last swept, and how far walls moved the pivot from `pivot`. */
  radius = 0.25;
  readonly pivotShift: Vector3 = new Vector3();
  readonly pivot: Vector3 = new Vector3();
  private readonly aside = new Vector3();
  /** A unit vector, or zero before the first frame. */
  private readonly lastWay = new Vector3();

  turnWith(move: Move): void {
    for (const vector of [this.pivotShift, this.aside, this.lastWay]) move.vector(vector);
  }

  turn({ way, radius }: ArmCast, pivot: Vector3, { wallDt: dt }: SweepFrame): void {
    const { aside } = this;
    this.radius = radius;
    pivot.subtractToRef(this.pivot, this.pivotShift);
    const wanted = way.length();
    way.scaleToRef(1 / wanted, straight);
    if (aside.lengthSquared() === 0) return;
    aside.scaleInPlace(aside.lengthSquared() < 1e-9 ? 0 : trail(1, 0, dt, RETURN_TIME));
    straight.addToRef(aside, way).normalize().scaleInPlace(wanted);
  }

  relieve(arm: ArmCast, normal: Vector3, reach: Reach, shown: number, frame: SweepFrame): void {
    const least = Math.min(shown - Math.min(PULL_SPEED * frame.wallDt, PULL_STEP), reach.wanted - SKIN);
    if (reach.limit < least && this.stepAside(arm, normal, shown, least, frame)) reach.limit = least;
    arm.way.scaleToRef(1 / reach.wanted, this.lastWay);
    const far = clamp((shown - CLOSE) / (NOT_CLOSE - CLOSE), 0, 1);
    reach.recoveryTime = lerp(Math.min(QUICK_TIME, reach.recoveryTime), reach.recoveryTime, far);
  }

  /** Looks for a way that is clear for `length`, from the last frame's and outward along the wall's normal. */
  private stepAside(
    arm: ArmCast,
    normal: Vector3,
    shown: number,
    length: number,
    { probe, wallDt: dt }: SweepFrame,
  ): boolean {
    const { from, way, radius } = arm;
    const { lastWay } = this;
    if (lastWay.lengthSquared() === 0) return false;
    lastWay.scaleToRef(-Vector3.Dot(normal, lastWay), push).addInPlace(normal).normalize();
    const most = Math.min(SIDE_SPEED * dt, SIDE_STEP) / shown;
    for (let part = 0; part <= PARTS; part++) {
      push
        .scaleToRef((most * part) / PARTS, trial)
        .addInPlace(lastWay)
        .normalize();
      if (Vector3.Distance(trial, straight) > MAX_ASIDE) return false;
      if (probe.room(from, trial.scaleToRef(length + SKIN, end).addInPlace(from), radius) < Infinity) continue;
      trial.subtractToRef(straight, this.aside);
      trial.scaleToRef(way.length(), way);
      return true;
    }
    return false;
  }
}
