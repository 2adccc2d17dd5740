import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Pose } from "../contracts/pose.js";
import { trail } from "../maths/dampers.js";
import type { StoredNames } from "../support/stored.js";
import { type ArmCast, clearBeyondPole, createArmCast, feel } from "./anticipation.js";
import { Clearing, SKIN } from "./clearing.js";
import { Leg, type Reach } from "./leg.js";
import { MIN_CAST, type SweepFrame } from "./probe.js";

/** How far round the focus to look for bodies. It comes in steps, so that few sizes of sphere are ever needed. */
const MAX_REACH = 1;
const REACH_STEP = 0.25;

/** At a grazing hit, a leg backs off by up to this many skins to get one skin from the wall. */
const MAX_GRAZE = 10;

const arm = createArmCast();
/** Where the sphere has got to. After the shoulder, that is where the arm starts. */
const cursor = arm.from;
const end = new Vector3();
const normal = new Vector3();
const reach: Reach = { wanted: 0.5, limit: 0.5, recoveryTime: 0.5 };

/** Has a say in the last leg of a sweep. */
export interface ArmAid {
  /** May turn the way, before it is cast. */
  turn(arm: ArmCast, pivot: Vector3, frame: SweepFrame): void;
  /** May find a way with a longer reach than the cast did. `normal` is that of any wall that it hit. */
  relieve(arm: ArmCast, normal: Vector3, reach: Reach, shown: number, frame: SweepFrame): void;
}

export const storedArmSweep: StoredNames = {
  clearing: "Clearing",
  lagLeg: "LagLeg",
  shoulderLeg: "ShoulderLeg",
  armLeg: "ArmLeg",
  radius: "Radius",
  feelerYaw: "FeelerYaw",
  feelerPitch: "FeelerPitch",
  feelerTime: "FeelerTime",
  slack: "Slack",
  squeeze: "Squeeze",
  poleTime: "PoleTime",
};

/** Takes a sphere from the focus to the pivot, the shoulder and the camera. Occlusion and the guard both use it. */
export class ArmSweep {
  readonly clearing: Clearing = new Clearing();
  readonly lagLeg: Leg = new Leg();
  readonly shoulderLeg: Leg = new Leg();
  readonly armLeg: Leg = new Leg();
  radius = 0;
  feelerYaw = 0;
  feelerPitch = 0;
  feelerTime = 0;
  private slack = 0;
  /** The last radius, if it was less than was asked for. */
  private squeeze = 0;
  /** How long a pole has been let through the arm. */
  private poleTime = 0;

  get isShort(): boolean {
    return this.lagLeg.isShort || this.shoulderLeg.isShort || this.armLeg.isShort;
  }

  reset(): void {
    this.lagLeg.reset();
    this.shoulderLeg.reset();
    this.armLeg.reset();
    this.poleTime = this.squeeze = 0;
  }

  /** The first half of a sweep: finds room for the sphere at the focus, or at another point. */
  clear(pose: Pose, frame: SweepFrame, point: Vector3 = pose.focus): void {
    const near = pose._arm.trail.length() + pose._arm.shoulder.length();
    const further = near > MAX_REACH ? 0 : Math.ceil(near / REACH_STEP) * REACH_STEP;
    // A sphere that a narrow gap made smaller grows back gently, or its push would throw the camera out.
    const { clearing, radius, squeeze } = this;
    const eased = squeeze > 0 ? trail(Math.max(radius - squeeze, 0), 0, frame.wallDt, pose._walls.recoveryTime) : 0;
    clearing.find(frame.probe, point, eased > SKIN ? radius - eased : radius, further);
    this.squeeze = clearing.radius < radius ? clearing.radius : 0;
  }

  /** The second half: moves the pose's pivot and position to where the sphere can get. */
  sweep(pose: Pose, frame: SweepFrame, aid?: ArmAid): void {
    const { pivot, position } = pose;
    position.subtractToRef(pivot, arm.way).subtractInPlace(pose._arm.shoulder);
    cursor.copyFrom(this.clearing.center);
    this.slack = this.clearing.slack;

    this.travel(this.lagLeg, pose._arm.trail, pose, frame);
    pivot.copyFrom(cursor);
    this.travel(this.shoulderLeg, pose._arm.shoulder, pose, frame);
    this.travel(this.armLeg, arm.way, pose, frame, aid);
    position.copyFrom(cursor);
    pose._walls.clearCenter.copyFrom(cursor);
    pose._walls.clearRadius = this.clearing.radius;
  }

  /** Shortens `way` to what is shown of it, and moves the cursor along it. */
  private travel(leg: Leg, way: Vector3, pose: Pose, frame: SweepFrame, aid?: ArmAid): void {
    const wanted = (reach.wanted = reach.limit = Math.sqrt(way.x * way.x + way.y * way.y + way.z * way.z));
    reach.recoveryTime = pose._walls.recoveryTime;
    if (wanted > MIN_CAST && leg === this.armLeg) {
      arm.radius = this.clearing.radius;
      aid?.turn(arm, pose.pivot, frame);
      this.limitArm(pose, frame);
      aid?.relieve(arm, normal, reach, leg.length, frame);
    } else if (wanted > MIN_CAST && wanted > this.slack) {
      const hit = frame.probe.cast(cursor, cursor.addToRef(way, end), this.clearing.radius);
      if (hit) {
        const facing = Math.max(-Vector3.Dot(way, hit.normal) / wanted, 1 / MAX_GRAZE);
        reach.limit = Math.max(Math.min(hit.distance, wanted) - SKIN / facing, 0);
      }
    }
    leg.update(reach, frame);
    if (leg.isShort) way.scaleInPlace(leg.length / wanted);
    cursor.addInPlace(way);
    this.slack -= leg.length;
  }

  private limitArm(pose: Pose, { probe, wallDt: dt }: SweepFrame): void {
    const { wanted } = reach;
    const shown = this.armLeg.length;
    const hit = probe.cast(cursor, cursor.addToRef(arm.way, end), this.clearing.radius);
    if (hit) {
      reach.limit = Math.max(Math.min(hit.distance, wanted) - SKIN, 0);
      normal.copyFrom(hit.normal);
    }
    this.poleTime = hit ? this.poleTime + dt : 0;
    const hasFeelers = this.feelerYaw > 0 || this.feelerPitch > 0;
    if (!hasFeelers && pose._walls.poleTime === 0) return;

    arm.rotation.copyFrom(pose.rotation);
    if (hit && this.poleTime < pose._walls.poleTime)
      reach.limit = Math.max(reach.limit, clearBeyondPole(probe, arm, hit, shown));
    if (!hasFeelers) return;

    const hardShare = (arm.share = reach.limit / wanted);
    if (this.feelerYaw > 0) feel(probe, arm, this.feelerYaw, false, pose._walls.poleTime > 0);
    if (this.feelerPitch > 0) feel(probe, arm, this.feelerPitch, true, pose._walls.poleTime > 0);
    if (arm.share === hardShare) return;
    const advised = wanted * arm.share;
    reach.limit = Math.min(reach.limit, advised + trail(Math.max(shown - advised, 0), 0, dt, this.feelerTime));
  }
}
