import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Pose } from "../contracts/pose.js";
import type { ArmSweep } from "./armSweep.js";
import { SKIN } from "./clearing.js";
import type { Leg, Reach } from "./leg.js";
import { MIN_CAST, RAY_GAP, RAY_RADIUS, type SweepFrame } from "./probe.js";

// A group's centre is empty, and may be inside a pillar. So these rays go from its members, and none from the centre.

/** How many bodies the arm tries to get in front of, for one member. */
const MAX_TRIES = 4;

const start = new Vector3();
const along = new Vector3();
const end = new Vector3();
const reach: Reach = { wanted: 0.5, limit: 0.5, recoveryTime: 0.5 };

/** Shortens the arm until each member is in sight, but not for a member that no length would show. */
export function showMembers({ armLeg, radius }: ArmSweep, pose: Pose, frame: SweepFrame): void {
  const { position, _walls: walls } = pose;
  position.subtractToRef(pose.pivot.addToRef(pose._arm.shoulder, start), along);
  reach.wanted = reach.limit = along.length();
  along.normalize();
  for (let index = 0; index < walls.memberCount; index++) {
    for (let tries = 0, length = reach.limit; tries <= MAX_TRIES && length > 0; tries++) {
      const hit = frame.probe.cast(walls.members[index], along.scaleToRef(length, end).addInPlace(start), RAY_RADIUS);
      if (!hit) {
        reach.limit = length;
        break;
      }
      length = Math.min(Vector3.Dot(hit.point.subtractToRef(start, end), along), length) - radius - SKIN;
    }
  }
  reach.recoveryTime = walls.recoveryTime;
  armLeg.update(reach, frame);
  if (armLeg.isShort) along.scaleToRef(armLeg.length, position).addInPlace(start);
}

/** If no member sees the camera, brings it along `leg` toward the first. Then finds room for the sphere where it is. */
export function stayWithMembers(sweep: ArmSweep, leg: Leg, pose: Pose, frame: SweepFrame): void {
  const { position, _walls: walls } = pose;
  let member = walls.members[0];
  let limit = Infinity;
  for (let index = 0; index < walls.memberCount; index++) {
    const hit = frame.probe.cast(walls.members[index], position, RAY_RADIUS);
    if (!hit) {
      member = walls.members[index];
      limit = Infinity;
      break;
    }
    if (index === 0) limit = Math.max(hit.distance - RAY_GAP, 0);
  }
  reach.wanted = Vector3.Distance(member, position);
  reach.limit = Math.min(limit, reach.wanted);
  reach.recoveryTime = walls.recoveryTime;
  leg.update(reach, frame);
  if (leg.isShort && reach.wanted > MIN_CAST) Vector3.LerpToRef(member, position, leg.length / reach.wanted, position);

  const { clearing } = sweep;
  sweep.clear(pose, frame, position);
  walls.isHeldIn ||= sweep.isShort || !position.equals(clearing.center);
  walls.clearCenter.copyFrom(position.copyFrom(clearing.center));
  walls.clearRadius = clearing.radius;
}
