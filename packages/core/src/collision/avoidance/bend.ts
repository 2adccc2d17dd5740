import { spring } from "../../maths/dampers.js";
import { clamp } from "../../maths/scalars.js";
import type { StoredNames } from "../../support/stored.js";
import { Eased } from "./eased.js";

/** How long the arm trails the bend that was chosen, in seconds: on the way out, and on the way back. */
const BEND_TIME = 0.26;
const RETURN_TIME = 0.37;
/** While the player looks, a bend takes back at most this share of their turn. */
const GIVE = 0.7;
/** Pointer events can be fewer than frames, so a look is taken to go on for this long. */
const LOOK_HOLD = 0.12;

export const storedBend: StoredNames = {
  goal: "Goal",
  haste: "Haste",
  arm: "Arm",
  view: "View",
  shown: "Shown",
  lookLeft: "LookLeft",
  lookSign: "LookSign",
  min: null,
  max: null,
  maxRate: null,
  slack: null,
};

/** One angle by which the arm is bent away from where the player has it. */
export class Bend {
  goal = 0;
  /** A factor on the time that it takes. */
  haste = 1;
  /** The limits in this frame. */
  min = 0;
  max = 0;
  maxRate = 0;
  readonly arm: Eased = new Eased();
  private readonly view = new Eased();
  private shown = 0;
  private lookLeft = 0;
  private lookSign = 0;

  /** The view is never more than `slack` degrees behind the arm. */
  constructor(private readonly slack: number) {}

  /** The bend after `time` on the way to a goal, while the player turns at `rate`. */
  after(time: number, goal: number, rate: number): number {
    const { value, speed } = this.arm;
    const way = spring(value - goal, speed, 0, time, BEND_TIME * this.haste).error + goal - value;
    const most = this.lookLeft > 0 && way * rate < 0 ? GIVE * Math.abs(rate) * time : Infinity;
    const limit = Math.min(most, this.maxRate * time);
    return value + clamp(way, -limit, limit);
  }

  snap(): void {
    this.arm.value = this.view.value = this.shown = this.goal;
    this.arm.speed = this.view.speed = 0;
  }

  /** Moves the arm through a frame in which the player turned it by `look`, and gives the view's bend, `viewTime` behind. */
  follow(look: number, viewTime: number, dt: number): number {
    const { arm, view, goal, slack } = this;
    this.lookLeft = look === 0 ? Math.max(this.lookLeft - dt, 0) : LOOK_HOLD;
    if (look !== 0) this.lookSign = Math.sign(look);
    const last = arm.value;
    const time = Math.abs(goal) < Math.abs(last) ? RETURN_TIME : BEND_TIME * this.haste;
    const step = clamp(arm.follow(goal, dt, time) - last, -this.maxRate * dt, this.maxRate * dt);
    const value = this.allow(last, step === arm.value - last ? arm.value : last + step, look);
    if (value !== arm.value) {
      arm.value = value;
      arm.speed = dt > 0 ? (value - last) / dt : 0;
    }

    const behind = view.follow(value, dt, viewTime) - value;
    const free = behind === 0 ? value : value + slack * Math.tanh(behind / slack);
    this.shown = this.allow(this.shown, free, look);
    if (this.shown !== free) view.value = value + slack * Math.atanh(clamp((this.shown - value) / slack, -0.99, 0.99));
    return this.shown;
  }

  /** How much of a change the player's look and the limits let through. */
  private allow(last: number, next: number, look: number): number {
    const isResisting = this.lookLeft > 0 && (last - next) * this.lookSign > GIVE * Math.abs(look);
    return clamp(isResisting ? last - GIVE * look : next, this.min, this.max);
  }
}
