import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Pose } from "../contracts/pose.js";
import { WorldPoint } from "../maths/space.js";
import type { StoredNames } from "../support/stored.js";
import { Leg, type Reach } from "./leg.js";
import { MIN_CAST, type Probe, RAY_GAP, RAY_RADIUS, type SweepFrame } from "./probe.js";

/** The neck starts this far above the target's origin, which may be on the floor or a little in it. */
const START_HEIGHT = 0.5;
/** How far beyond the neck it looks for bodies: not quite as far as the floor. */
const LOOK_REACH = 0.45;
/** Bodies move, so what was seen is trusted for only this many seconds. */
const LOOK_TIME = 0.1;
/** A step this far aside gets round a beam 0.4 m wide, whichever way it lies. */
const DETOUR = 0.6;
/** How far a target may wade through a body. */
const MAX_WADE = 3;

const cursor = new Vector3();
const middle = new Vector3();
const way = new Vector3();
const end = new Vector3();
const side = new Vector3();
const corner = new Vector3();
const reach: Reach = { wanted: 0.5, limit: 0.5, recoveryTime: 0.5 };

export const storedNeck: StoredNames = {
  upLeg: "UpLeg",
  sideLeg: "SideLeg",
  clearCenter: "ClearCenter",
  clearRadius: "ClearRadius",
  timeLeft: "TimeLeft",
  lastOpen: "LastOpen",
};

/** Keeps the focus on the target's side of roofs and walls, by a ray that goes up from the target and then sideways. */
export class Neck {
  private readonly upLeg = new Leg();
  private readonly sideLeg = new Leg();
  /** A ball with no body in it. While the neck is inside, there is nothing to ask. */
  private readonly clearCenter = new WorldPoint();
  private clearRadius = 0;
  private timeLeft = 0;
  /** Where the neck started when it last hit nothing. */
  private readonly lastOpen = new WorldPoint();

  /** Moves the pose by as much as the focus has to give way. */
  sweep(pose: Pose, frame: SweepFrame): void {
    const { focus } = pose;
    const { origin } = pose._arm;
    cursor.copyFrom(origin).y += Math.min(Math.max(focus.y - origin.y, 0) / 2, START_HEIGHT);
    // The legs meet at a right angle, so both lie in the ball that has their ends for its poles.
    const radius = Vector3.Distance(cursor, focus) / 2;
    cursor.addToRef(focus, middle).scaleInPlace(0.5);
    if ((this.timeLeft -= frame.wallDt) <= 0 && radius > MIN_CAST) {
      this.timeLeft = LOOK_TIME;
      const far = radius + LOOK_REACH;
      this.clearRadius = far - (frame.probe.overlap(this.clearCenter.copyFrom(middle), far, "neck")?.distance ?? 0);
    }
    const isClear = Vector3.Distance(middle, this.clearCenter) + radius + RAY_GAP < this.clearRadius;
    if (isClear && !this.upLeg.isShort && !this.sideLeg.isShort) return this.pass(focus);

    if (this.upLeg.wanted === 0) this.lastOpen.copyFrom(cursor);
    way.x = way.z = 0;
    way.y = focus.y - cursor.y;
    travel(this.upLeg, isClear, pose, frame, this.lastOpen);
    focus.subtractToRef(cursor, way).y = 0;
    travel(this.sideLeg, isClear, pose, frame);
    if (!this.upLeg.isShort && !this.sideLeg.isShort) return;

    pose.shift(cursor.subtractInPlace(focus));
    origin.subtractInPlace(cursor);
    pose._walls.isHeldIn = true;
  }

  /** Both legs are whole, as in nearly every frame. */
  private pass(focus: Vector3): void {
    const { upLeg, sideLeg } = this;
    this.lastOpen.copyFrom(cursor);
    focus.subtractToRef(cursor, way);
    upLeg.length = upLeg.wanted = Math.abs(way.y);
    sideLeg.length = sideLeg.wanted = Math.sqrt(way.x * way.x + way.z * way.z);
    upLeg.isBlocked = sideLeg.isBlocked = false;
  }
}

function travel(leg: Leg, isClear: boolean, pose: Pose, frame: SweepFrame, lastOpen?: Vector3): void {
  const { probe } = frame;
  const wanted = (reach.wanted = reach.limit = Math.sqrt(way.x * way.x + way.y * way.y + way.z * way.z));
  const isAsked = !isClear && wanted > MIN_CAST;
  const distance = isAsked ? probe.cast(cursor, cursor.addToRef(way, end), RAY_RADIUS, "neck")?.distance : undefined;
  if (distance === undefined) lastOpen?.copyFrom(cursor);
  // A hit at 0 is a body that the target itself is in, which says nothing of sides.
  if (
    distance &&
    (leg.isShort || !(isWading(probe, lastOpen) || isBeam(probe, wanted / Math.max(distance, wanted / 4))))
  )
    reach.limit = Math.max(distance - RAY_GAP, 0);
  reach.recoveryTime = pose._walls.recoveryTime;
  leg.update(reach, frame);
  cursor.addInPlace(leg.isShort ? way.scaleInPlace(leg.length / wanted) : way);
}

/** Whether the target came here through a surface. A mesh is hollow, so from inside, its top would pass for a roof. */
function isWading(probe: Probe, lastOpen: Vector3 | undefined): boolean {
  return (
    !!lastOpen && Vector3.Distance(lastOpen, cursor) < MAX_WADE && !!probe.cast(lastOpen, cursor, RAY_RADIUS, "neck")
  );
}

/** Whether the leg's end can be reached round both sides of what was hit, as round a branch or a post. */
function isBeam(probe: Probe, spread: number): boolean {
  side.set(way.y ? 1 : 0, way.y ? 0 : 1, 0);
  for (let axis = 0; axis < 2; axis++) {
    side.normalize().scaleInPlace(DETOUR * spread);
    if (hasDetour(probe) && hasDetour(probe)) return true;
    Vector3.CrossToRef(side, way, side);
  }
  return false;
}

/** Tries the side that was not tried last. */
function hasDetour(probe: Probe): boolean {
  end.addToRef(side.negateInPlace(), corner);
  return !probe.cast(cursor, corner, RAY_RADIUS, "neck") && !probe.cast(corner, end, RAY_RADIUS, "neck");
}
