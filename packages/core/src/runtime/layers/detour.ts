import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Probe } from "../../collision/probe.js";
import { canFollow, findCorners } from "../../collision/wayRound.js";
import { mixPoses } from "../../contracts/mixPoses.js";
import type { Pose } from "../../contracts/pose.js";
import { Angles } from "../../maths/angles.js";
import type { Handedness } from "../../maths/space.js";
import type { StoredNames } from "../../support/stored.js";

/** A shot may stand at its whole radius from a wall, so the way is sought for a little less, but no less than this. */
const RADIUS_SHARE = 0.9;
const MIN_RADIUS = 0.15;
const ROUNDINGS = [1, 0.6, 0.35, 0.2, 0.1];

const legs = [new Vector3(), new Vector3(), new Vector3()];
const lengths = [0.5, 0.5, 0.5];

export const storedDetour: StoredNames = { corners: "Corners", rounding: "Rounding" };

/** The way of a blend that goes round something. Its corners stay where they are, and its ends follow the two shots. */
export class Detour {
  corners: Vector3[] = [new Vector3(), new Vector3()];
  /** How far from a corner its curve starts, as a share of the shorter outer leg. */
  rounding = 0;

  /** `result` may be `from`. */
  pointAt(from: Vector3, to: Vector3, share: number, result: Vector3): Vector3 {
    const { corners } = this;
    for (let index = 0; index < 3; index++) {
      const leg = (index === 2 ? to : corners[index]).subtractToRef(
        index === 0 ? from : corners[index - 1],
        legs[index],
      );
      leg.normalizeFromLength((lengths[index] = leg.length()));
    }
    const reach = this.rounding * Math.min(lengths[0], lengths[2]);
    let along = share * (lengths[0] + lengths[1] + lengths[2]);
    legs[0].scaleAndAddToRef(along, result.copyFrom(from));
    for (let index = 0; index < 2; index++) {
      along -= lengths[index];
      // The turn at a corner is spread evenly over `reach` on either side of it.
      const turned = Math.abs(along) < reach ? (along + reach) ** 2 / (4 * reach) : Math.max(along, 0);
      legs[index].scaleAndAddToRef(-turned, result);
      legs[index + 1].scaleAndAddToRef(turned, result);
    }
    return result;
  }
}

/** The two ends of a blend, with their angles as `mixPoses` takes them. */
export type Ends = [from: Pose, fromAngles: Angles, to: Pose, toAngles: Angles];

/** Gives nothing if the usual path will do, and null if there is no way. */
export function planDetour(
  probe: Probe,
  ends: Ends,
  isOrbit: boolean,
  handedness: Handedness,
): Detour | null | undefined {
  const [from, fromAngles, to, toAngles] = ends;
  const radius = Math.max(RADIUS_SHARE * Math.min(from._walls.radius, to._walls.radius), MIN_RADIUS);
  const usual = (share: number): Vector3 => {
    const pose = from.clone();
    mixPoses(pose, new Angles().copyFrom(fromAngles), to, toAngles, share, isOrbit, handedness);
    return pose.position;
  };
  // The guard keeps the camera on its pivot's side of a wall, so that has to get through too.
  if (!probe.cast(from.pivot, to.pivot, MIN_RADIUS, "around") && canFollow(probe, radius, usual)) return undefined;

  const corners = findCorners(probe, from.position, to.position, radius);
  if (!corners) return null;
  const detour = new Detour();
  detour.corners = corners;
  const path = (share: number): Vector3 => detour.pointAt(from.position, to.position, share, new Vector3());
  for (detour.rounding of ROUNDINGS) if (canFollow(probe, radius, path)) return detour;
  detour.rounding = 0;
  return detour;
}
