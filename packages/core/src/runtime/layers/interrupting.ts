// What a change of rig does to the blends that are under way.
import type { Blend } from "../../asset/blend.js";
import type { Handedness } from "../../maths/space.js";
import { between } from "../between.js";
import type { RigOwner } from "../rigs/rigOwner.js";
import type { BlendProgress } from "./blendProgress.js";
import type { MainEntry } from "./mainEntry.js";
import { blendIn, inView } from "./mixing.js";

/** Moves a rig that still has weight to the top, with no weight changing. Returns whether the picture would jump. */
export function lift(entries: MainEntry[], entry: MainEntry, blend: Blend): boolean {
  const index = entries.indexOf(entry);
  const isOrbit =
    blend.path !== "straight" && entry.rig.pose._arm.isPlaced && entries.at(-1)?.rig.pose._arm.isPlaced === true;
  // In a new order, blends on different paths mix to another place; and a frozen rig comes back to life.
  const retraced = entries.length === 2 ? entries[1].detour : undefined;
  const isBroken =
    entry.isFrozen || (!retraced && entries.some((other, at) => at > 0 && (other.isOrbit !== isOrbit || other.detour)));
  entry.detour = retraced;
  retraced?.corners.reverse();
  entry.isNew = !retraced && isBroken && blend.path === "around";
  entry.endBlend("interrupted");
  entries.splice(index, 1);
  let total = 0;
  entries.forEach((other, at) => {
    total += other.weight;
    if (at === 0) {
      other.endBlend("interrupted");
      other.progress.finish();
      other.detour = undefined;
    } else if (at >= index && total > 0) {
      other.progress.start(other.progress.blend, other.weight / total);
    }
  });
  entries.push(entry);
  entry.progress.start(blend, entry.weight);
  entry.isOrbit = isOrbit;
  entry.isFrozen = false;
  return isBroken;
}

/** Puts the picture of the two oldest rigs, which are frozen and so never change it, into the newer one alone. */
export function fuseOldest([oldest, next]: MainEntry[], viewer: RigOwner | undefined, handedness: Handedness): void {
  const pose = inView(oldest, viewer).clone();
  blendIn(next, pose, oldest.angles.follow(pose.rotation, handedness), inView(next, viewer), handedness);
  const back = between(viewer, next.rig.context);
  next.rig.pose.copyFrom(back ? pose._move(back) : pose);
  next.angles.copyFrom(oldest.angles);
}

/** A blend that interrupts one which is on its way round a wall has to get round too, and needs the time for that. */
export function goingOnRound(blend: Blend, { blend: old, time }: BlendProgress, isTurningBack: boolean): Blend {
  const duration = Math.max(blend.duration, old.duration - (isTurningBack ? 0 : time));
  return { ...blend, type: blend.type === "Inertial" ? "EaseOut" : blend.type, path: "around", duration };
}
