import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Pose } from "../../contracts/pose.js";
import { clamp, lerp, TIME_TOLERANCE } from "../../maths/scalars.js";
import type { StoredNames } from "../../support/stored.js";
import type { Probe } from "../probe.js";
import { BendSearch } from "./bendSearch.js";
import { Dodge } from "./dodge.js";
import { Outlook } from "./outlook.js";

/** Seconds between plans. */
const INTERVAL = 1 / 15;
/** The moments at which the chosen bend is tried for its length. */
const MOMENTS = [0.15, 0.3, 0.5, 0.75];
/** The arm is drawn in at this speed, so as to fit this many seconds early, but only to this share of the distance. */
const PULL_SPEED = 5.8;
const LEAD = 0.1;
const LEAST_SHARE = 0.7;
/** The shoulder likewise, in shares a second. */
const TUCK_SPEED = 3;
const TUCK_LEAD = 0.2;
/** Trials use a sphere this much smaller than the sweep's, so that a wall which that touches does not block them. */
const INSET = 0.01;
/** When the camera is about to be nearer than this, bends take only this share of their time. */
const URGENT_DISTANCE = 1.2;
const URGENT_HASTE = 0.6;

const pivot = new Vector3();

export const storedPlan: StoredNames = {
  outlook: "Outlook",
  search: "Search",
  dodge: "Dodge",
  isNew: "IsNew",
  shoulderShare: "ShoulderShare",
  isReaimed: "IsReaimed",
  age: "Age",
  line: "Line",
  floor: "Floor",
  rotation: null,
  arms: null,
  armCount: null,
};

/** What `Avoid` foresees and chooses. It is made anew at a steady rate, and the frames between only follow it. */
export class Plan {
  readonly outlook: Outlook = new Outlook();
  readonly search: BendSearch = new BendSearch(this.outlook);
  readonly dodge: Dodge = new Dodge();
  isNew = true;
  shoulderShare = 1;
  /** The view as `Avoid` left it, and whether a later node turned that in the last frame. */
  readonly rotation: Quaternion = new Quaternion();
  isReaimed = false;
  /** The arm as it is foreseen at each moment, for the debugger. Only the first `armCount` are meant. */
  readonly arms: readonly { from: Vector3; to: Vector3 }[] = MOMENTS.map(() => ({
    from: new Vector3(),
    to: new Vector3(),
  }));
  armCount = 0;
  private age = 0;
  /** The longest arm falls along a line from this, down to the floor. */
  private line = Infinity;
  private floor = Infinity;

  get length(): number {
    return Math.max(this.line - PULL_SPEED * this.age, this.floor);
  }

  /** Takes the pose as the rig's last node left it. */
  finish({ rotation }: Pose): void {
    this.isReaimed = Math.abs(Quaternion.Dot(rotation, this.rotation)) < 1 - 1e-9;
  }

  /** Lets time pass, and says whether the next plan is due. */
  isDue(dt: number): boolean {
    this.age += dt;
    return this.isNew || this.age >= INTERVAL - TIME_TOLERANCE;
  }

  /** `view` is the way from the camera to the shoulder. */
  make(probe: Probe, pose: Pose, view: Vector3, distance: number): void {
    const { outlook, search, dodge, isNew } = this;
    const { swing, lift } = search;
    const span = this.age;
    this.age = isNew ? 0 : (span + TIME_TOLERANCE) % INTERVAL;
    this.isNew = false;
    outlook.radius = Math.max(dodge.radius - INSET, dodge.radius / 2);
    outlook.trail.copyFrom(pose._arm.trail);
    pose.pivot.addToRef(dodge.pivotShift, pivot);
    outlook.forecast.look(probe, pivot, pose.focus, outlook.velocity, outlook.radius);

    const canBend = swing.min < swing.max || lift.min < lift.max;
    if (isNew) search.reset();
    if (!canBend) swing.goal = lift.goal = 0;
    const isClear = canBend && search.run(probe, distance, span, isNew);
    if (isNew) {
      swing.snap();
      lift.snap();
    }
    const isChanging = outlook.isMoving || swing.arm.value !== swing.goal || lift.arm.value !== lift.goal;
    const isNeeded = isChanging && (!isClear || outlook.right !== 0 || outlook.up !== 0);
    const oncoming = Math.max(Vector3.Dot(view, outlook.trail) / outlook.length, 0);
    this.fitLength(probe, isNeeded ? MOMENTS.length : 0, LEAST_SHARE * distance + oncoming);
  }

  private fitLength(probe: Probe, count: number, least: number): void {
    const { outlook, search } = this;
    const { swing, lift } = search;
    let nearest = Infinity;
    this.line = this.floor = Infinity;
    this.shoulderShare = 1;
    this.armCount = count;
    for (let at = 0; at < count; at++) {
      const time = MOMENTS[at];
      const room = search.roomAt(probe, time, swing.goal, lift.goal);
      this.arms[at].from.copyFrom(outlook.from);
      this.arms[at].to.copyFrom(outlook.to);
      // Trouble that is further off in time is less urgent.
      nearest = Math.min(nearest, outlook.distance + 2 * time);
      const tucked = outlook.shoulderShare + TUCK_SPEED * Math.max(time - TUCK_LEAD, 0);
      this.shoulderShare = Math.min(this.shoulderShare, tucked);
      const line = room + PULL_SPEED * (time - LEAD);
      if (room < outlook.length && line < this.line) {
        this.line = line;
        this.floor = Math.max(room, least);
      }
    }
    swing.haste = lift.haste = lerp(URGENT_HASTE, 1, clamp(nearest - URGENT_DISTANCE, 0, 1));
  }
}
