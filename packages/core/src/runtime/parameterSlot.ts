import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { ParameterInfo, ParameterValue } from "../contracts/parameters.js";
import { Curve, type CurvePoints } from "../maths/curve.js";
import { trail } from "../maths/dampers.js";
import { clamp } from "../maths/scalars.js";
import type { StoredNames } from "../support/stored.js";

export const storedParameterSlot: StoredNames = {
  value: "Value",
  goal: "Goal",
  isSet: "IsSet",
  lastGoal: "LastGoal",
  wasMoving: "WasMoving",
  info: null,
};

/** One parameter's value in one context. */
export class ParameterSlot {
  /** What expressions read, after smoothing. */
  value: number | boolean | string | Vector3 | Curve = 0;
  /** What was last set. */
  goal: ParameterValue = 0;
  /** Whether a program has set it. If not, it follows the default through a reload. */
  isSet = false;
  lastGoal: ParameterValue = 0;
  wasMoving = false;

  constructor(public info: ParameterInfo) {
    this.aim(info.default);
    this.snap();
  }

  aim(goal: ParameterValue): void {
    const { type, time, min = -Infinity, max = Infinity } = this.info;
    if (type === "vector") this.goal = (goal as readonly number[]).map((part) => clamp(part, min, max)) as never;
    else this.goal = typeof goal === "number" ? clamp(goal, min, max) : goal;
    if (!time && type !== "trigger") this.snap();
  }

  snap(): void {
    const { goal } = this;
    this.lastGoal = goal;
    if (typeof goal !== "object") this.value = goal;
    else if (this.info.type === "curve") this.value = new Curve(goal as CurvePoints);
    else this.value = Vector3.FromArray(goal as readonly number[]);
  }

  /** For triggers and smoothed parameters, once a frame. */
  advance(dt: number): void {
    const { value, goal, lastGoal } = this;
    if (typeof goal === "boolean") {
      this.value = goal;
      this.goal = false;
    } else if (value instanceof Vector3) {
      const to = goal as readonly number[];
      const from = lastGoal as readonly number[];
      value.x = this.smooth(value.x, from[0], to[0], dt);
      value.y = this.smooth(value.y, from[1], to[1], dt);
      value.z = this.smooth(value.z, from[2], to[2], dt);
    } else if (value !== goal || goal !== lastGoal) {
      this.value = this.smooth(value as number, lastGoal as number, goal as number, dt);
    }
    if (dt > 0) this.wasMoving = goal !== lastGoal;
    this.lastGoal = goal;
  }

  /** A goal that changes in frame after frame is taken to glide; one lone change is a step at the frame's start. */
  private smooth(value: number, lastGoal: number, goal: number, dt: number): number {
    const start = this.wasMoving ? lastGoal : goal;
    return goal + trail(value - start, goal - start, dt, this.info.time ?? 0);
  }
}
