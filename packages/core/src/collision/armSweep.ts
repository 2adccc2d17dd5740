import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Pose } from "../rig/pose.js";
import type { Shared } from "../rig/shared.js";
import { Clearing, SKIN } from "./clearing.js";
import { Leg } from "./leg.js";
import { MIN_CAST } from "./probe.js";

/** How far round the focus to look for bodies. It comes in steps, so that few sizes of sphere are ever needed. */
const MAX_REACH = 1;
const REACH_STEP = 0.25;

/** At a grazing hit, a leg backs off by up to this many skins to get one skin from the wall. */
const MAX_GRAZE = 10;

const arm = new Vector3();
const cursor = new Vector3();
const end = new Vector3();

/** Takes a sphere from the focus to the pivot, the shoulder and the camera. Occlusion and the guard both use it. */
export class ArmSweep {
  readonly clearing: Clearing = new Clearing();
  readonly lagLeg: Leg = new Leg();
  readonly shoulderLeg: Leg = new Leg();
  readonly armLeg: Leg = new Leg();
  radius = 0;
  recoveryTime = 0;
  private slack = 0;

  get isShort(): boolean {
    return this.lagLeg.isShort || this.shoulderLeg.isShort || this.armLeg.isShort;
  }

  reset(): void {
    this.lagLeg.reset();
    this.shoulderLeg.reset();
    this.armLeg.reset();
  }

  /** The first half of a sweep: finds room for the sphere at the focus. */
  clear(pose: Pose, shared: Shared): void {
    const near = pose._trail.length() + pose._shoulder.length();
    const reach = near > MAX_REACH ? 0 : Math.ceil(near / REACH_STEP) * REACH_STEP;
    this.clearing.find(shared.probe, pose.focus, this.radius, reach);
  }

  /** The second half: moves the pose's pivot and position to where the sphere can get. */
  sweep(pose: Pose, shared: Shared): void {
    const { pivot, position, _trail: trail, _shoulder: shoulder } = pose;
    position.subtractToRef(pivot, arm).subtractInPlace(shoulder);
    cursor.copyFrom(this.clearing.center);
    this.slack = this.clearing.slack;

    this.travel(this.lagLeg, trail, shared);
    pivot.copyFrom(cursor);
    this.travel(this.shoulderLeg, shoulder, shared);
    this.travel(this.armLeg, arm, shared);
    position.copyFrom(cursor);
    pose._clearCenter.copyFrom(cursor);
    pose._clearRadius = this.clearing.radius;
  }

  /** Shortens `way` to what is shown of it, and moves the cursor along it. */
  private travel(leg: Leg, way: Vector3, { probe, dt }: Shared): void {
    const wanted = way.length();
    let limit = wanted;
    if (wanted > MIN_CAST && wanted > this.slack) {
      const hit = probe.cast(cursor, cursor.addToRef(way, end), this.clearing.radius);
      if (hit) {
        const facing = leg === this.armLeg ? 1 : Math.max(-Vector3.Dot(way, hit.normal) / wanted, 1 / MAX_GRAZE);
        limit = Math.max(Math.min(hit.distance, wanted) - SKIN / facing, 0);
      }
    }
    leg.update(wanted, limit, dt, this.recoveryTime);
    if (leg.isShort) way.scaleInPlace(leg.length / wanted);
    cursor.addInPlace(way);
    this.slack -= leg.length;
  }
}
