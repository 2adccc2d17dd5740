import { spring } from "../../maths/dampers.js";
import { clamp } from "../../maths/scalars.js";
import type { StoredNames } from "../../support/stored.js";
import { Eased } from "./eased.js";

/** How long the arm trails the bend that was chosen, in seconds: on the way out, and on the way back. */
const BEND_TIME = 0.26;
const RETURN_TIME = 0.37;
/** The view trails the arm by this long, so that a brief bend moves the camera and hardly turns it. */
const VIEW_TIME = 0.9;
/** While the player looks, a bend takes back at most this share of their turn. */
const GIVE = 0.7;
/** Pointer events can be fewer than frames, so a look is taken to go on for this long. */
const LOOK_HOLD = 0.12;

export const storedBend: StoredNames = {
  goal: "Goal",
  haste: "Haste",
  arm: "Arm",
  view: "View",
  lookLeft: "LookLeft",
  lookSign: "LookSign",
  min: null,
  max: null,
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
  readonly arm: Eased = new Eased();
  private readonly view = new Eased();
  private lookLeft = 0;
  private lookSign = 0;

  /** The view is never more than `slack` degrees behind the arm. */
  constructor(private readonly slack: number) {}

  /** The bend after `time` on the way to a goal, while the player turns at `rate`. */
  after(time: number, goal: number, rate: number): number {
    const { value, speed } = this.arm;
    const way = spring(value - goal, speed, 0, time, BEND_TIME * this.haste).error + goal - value;
    const most = this.lookLeft > 0 && way * rate < 0 ? GIVE * Math.abs(rate) * time : Infinity;
    return value + clamp(way, -most, most);
  }

  snap(): void {
    this.arm.value = this.view.value = this.goal;
  }

  /** Moves the arm through a frame in which the player turned it by `look`, and gives the bend of the view. */
  follow(look: number, dt: number): number {
    const { arm, goal, slack } = this;
    this.lookLeft = look === 0 ? Math.max(this.lookLeft - dt, 0) : LOOK_HOLD;
    if (look !== 0) this.lookSign = Math.sign(look);
    const last = arm.value;
    let value = arm.follow(goal, dt, Math.abs(goal) < Math.abs(last) ? RETURN_TIME : BEND_TIME * this.haste);
    if (this.lookLeft > 0 && (last - value) * this.lookSign > GIVE * Math.abs(look)) value = last - GIVE * look;
    value = clamp(value, this.min, this.max);
    if (value !== arm.value) {
      arm.value = value;
      arm.speed = dt > 0 ? (value - last) / dt : 0;
    }
    const behind = this.view.follow(value, dt, VIEW_TIME) - value;
    return behind === 0 ? value : clamp(value + slack * Math.tanh(behind / slack), this.min, this.max);
  }
}
