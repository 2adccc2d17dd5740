import { clamp, lerp } from "../../maths/scalars.js";
import type { StoredNames } from "../../support/stored.js";
import type { Probe } from "../probe.js";
import { Bend } from "./bend.js";
import type { Outlook } from "./outlook.js";

/** Shares of the farthest swing to each side, and degrees of lift. */
const SWINGS = [0, 0.14, -0.14, 0.3, -0.3, 0.5, -0.5, 0.75, -0.75, 1, -1];
const LIFTS = [0, 12, 26, 42, 60, 78, -12];
const CHOICES = SWINGS.length * LIFTS.length;
/** Shares no factor with `CHOICES`, so the search visits them all, and far apart. */
const STRIDE = 23;
/** How many choices one plan asks the world about. */
const TRIES = 8;
/**
 * Each plan starts this many choices further on. If it went on from where the last one stopped, a rounding error in one
 * answer would change every later plan.
 */
const LEAP = 29;

// What a choice costs. Angles count squared, in units of 60°, and so do shares of a distance that is lacking.
const SWING_COST = 0.84;
const LIFT_COST = 0.5;
const DROP_COST = 5.4;
const STEEP_COST = 2;
const WIDE_COST = 6;
const CHANGE_COST = 0.6;
const CROSSING_COST = 1.2;
const SHORT_COST = 6;
const TIGHT_COST = 60;
const HELD_IN_COST = 0.66;
/** Past this pitch, a view shows little but the floor. */
const STEEP = 45;
/** Past this swing, the picture no longer agrees with the stick, which is worse. */
const WIDE = 45;
/** The share of the distance within which the picture is lost. */
const TIGHT = 0.8;
/** Another choice must be better by this share. */
const MARGIN = 0.1;
/** Costs that differ by less than this share are equal, as at a wall that is met head on. The first is then taken. */
const TIE = 0.02;
/** In square degrees. A choice at one of the arm's limits comes out a little different in each frame. */
const SAME = 1e-4;

/** The moments at which a moving arm is judged, the most telling first, and the weight of each. */
const MOMENTS = [0.29, 0.55, 0.12];
const WEIGHTS = [1, 0.57, 1.2];
/** A choice this many degrees away is also judged where it ends, or at rest by what lies half way there. */
const FAR = 25;
const END_WEIGHT = 0.5;
const HALF_WAY_WEIGHT = 0.02;

/** A swing past this many degrees has taken a side, and keeps off the other for this many seconds. */
const SIDE_ANGLE = 12;
const SIDE_TIME = 0.5;
/** A subject at this speed, or over it, is given all of the distance. One that stands is content with this share. */
const FULL_SPEED = 3;
const REST_SHARE = 0.67;
/** That share is all the more firmly kept, as the picture will stay. */
const REST_FIRMNESS = 4;
/** Under this share of the full speed. */
const DAWDLE = 0.5;

export const storedBendSearch: StoredNames = {
  swing: "Swing",
  lift: "Lift",
  cursor: "Cursor",
  side: "Side",
  sideLeft: "SideLeft",
  best: null,
  bestSwing: null,
  bestLift: null,
  triesLeft: null,
  comfort: null,
  length: null,
  firmness: null,
  lack: null,
  outlook: null,
};

/** Chooses the swing and lift that keep the camera at a distance for the least turning. */
export class BendSearch {
  readonly swing: Bend = new Bend(16);
  readonly lift: Bend = new Bend(9);
  private cursor = 0;
  private side = 0;
  private sideLeft = 0;

  private best = 0;
  private bestSwing = 0;
  private bestLift = 0;
  private triesLeft = 0;
  /** The distance that is enough, and that past which there is no more to gain. */
  private comfort = 0;
  private length = 0;
  private firmness = 1;
  private lack = 0;

  constructor(private readonly outlook: Outlook) {}

  reset(): void {
    this.swing.goal = this.lift.goal = this.sideLeft = 0;
    this.swing.snap();
    this.lift.snap();
  }

  /** Sets the goals, `span` seconds after the last plan. True if the unbent arm is clear all the way. */
  run(probe: Probe, distance: number, span: number, isThorough: boolean): boolean {
    const { swing, lift, outlook } = this;
    const pace = Math.min(outlook.velocity.length() / FULL_SPEED, 1);
    this.firmness = lerp(REST_FIRMNESS, 1, pace);
    this.length = Math.min(outlook.length, Math.max(outlook.roomAboveGround(probe), distance / 2));
    this.comfort = Math.min(distance * lerp(REST_SHARE, 1, pace), this.length);
    this.sideLeft = Math.max(this.sideLeft - span, 0);
    this.triesLeft = isThorough ? CHOICES : TRIES + 1;
    this.best = Infinity;
    swing.goal = clamp(swing.goal, swing.min, swing.max);
    lift.goal = clamp(lift.goal, lift.min, lift.max);

    this.lack = 0;
    this.consider(probe, swing.goal, lift.goal);
    // A picture that works is not traded for another while the subject dawdles: it can only relax.
    const isContent = this.lack === 0 && pace < DAWDLE && !outlook.isTurning;
    const isBent = swing.goal !== 0 || lift.goal !== 0;
    if (isBent) {
      this.best -= MARGIN * Math.min(this.best, 1);
      this.consider(probe, 0, 0);
      this.consider(probe, swing.goal * 0.6, lift.goal * 0.6);
    }
    for (let seen = 0; !isContent && seen < CHOICES && this.triesLeft > 0 && this.best > 0; seen++) {
      const at = ((this.cursor + seen) * STRIDE) % CHOICES;
      const share = SWINGS[at % SWINGS.length];
      this.consider(probe, share * (share < 0 ? -swing.min : swing.max), LIFTS[Math.floor(at / SWINGS.length)]);
    }
    this.cursor = (this.cursor + LEAP) % CHOICES;
    swing.goal = this.bestSwing;
    lift.goal = this.bestLift;
    if (Math.abs(swing.goal) > SIDE_ANGLE) {
      this.side = Math.sign(swing.goal);
      this.sideLeft = SIDE_TIME;
    }
    return !isBent && this.best === 0 && this.length === outlook.length;
  }

  /** The room after `time` on the way to a choice. */
  roomAt(probe: Probe, time: number, swing: number, lift: number): number {
    const { outlook } = this;
    return outlook.roomAt(probe, time, this.swing.after(time, swing, outlook.yawRate), this.lift.after(time, lift, 0));
  }

  private consider(probe: Probe, wantedSwing: number, wantedLift: number): void {
    const { outlook } = this;
    const { isMoving } = outlook;
    const swing = clamp(wantedSwing, this.swing.min, this.swing.max);
    const lift = clamp(wantedLift, this.lift.min, this.lift.max);
    const swingNow = this.swing.arm.value;
    const liftNow = this.lift.arm.value;
    const change = (swing - this.swing.goal) ** 2 + (lift - this.lift.goal) ** 2;
    if (this.best < Infinity && (change < SAME || (this.sideLeft > 0 && swing * this.side < 0))) return;

    // At rest, going back to the player's own view is free.
    const changeCost = isMoving || swing !== 0 || lift !== 0 ? CHANGE_COST * change : 0;
    let cost = (SWING_COST * swing ** 2 + (lift < 0 ? DROP_COST : LIFT_COST) * lift ** 2 + changeCost) / 60 ** 2;
    cost += STEEP_COST * (Math.max(lift - Math.max(STEEP - outlook.pitch, 0), 0) / 60) ** 2;
    cost += WIDE_COST * (Math.max(Math.abs(swing) - WIDE, 0) / 60) ** 2;
    if (swing * swingNow < 0) cost += CROSSING_COST * Math.min(Math.abs(swingNow) / 20, 1);
    if (cost >= this.best) return;

    this.triesLeft--;
    const isFar = Math.abs(swing - swingNow) + Math.abs(lift - liftNow) > FAR;
    if (isMoving) {
      for (let at = 0; at < MOMENTS.length && cost < this.best; at++)
        cost += WEIGHTS[at] * this.costOf(this.roomAt(probe, MOMENTS[at], swing, lift));
      if (isFar && cost < this.best) cost += END_WEIGHT * this.costOf(outlook.roomAt(probe, MOMENTS[0], swing, lift));
    } else {
      cost += this.costOf(outlook.roomAt(probe, 0, swing, lift));
      if (isFar && cost < this.best)
        cost += HALF_WAY_WEIGHT * this.costOf(outlook.roomAt(probe, 0, (swing + swingNow) / 2, (lift + liftNow) / 2));
    }
    if (cost >= this.best) return;
    this.best = cost * (1 - TIE);
    this.bestSwing = swing;
    this.bestLift = lift;
  }

  /** The cost of the outlook's last trial. */
  private costOf(room: number): number {
    const { isMoving, length } = this.outlook;
    // Lag is not held against a view that the ground has cut short already.
    const distance = this.length < length ? Math.max(this.outlook.distance, room) : this.outlook.distance;
    const share = (isMoving ? distance : room) / this.comfort;
    const heldIn = isMoving ? HELD_IN_COST * Math.max(1 - distance / this.length, 0) ** 2 : 0;
    const lack = SHORT_COST * Math.max(1 - share, 0) ** 2 + TIGHT_COST * Math.max(1 - share / TIGHT, 0) ** 2;
    this.lack += lack;
    return this.firmness * lack + heldIn;
  }
}
