import type { ProbeSpace } from "../collision/probe.js";
import { Move } from "../maths/move.js";
import { RADIANS, wrapDegrees } from "../maths/scalars.js";
import type { FrameState } from "./frameState.js";

/** @sealed */
interface Owner {
  readonly frame: FrameState;
  readonly space: ProbeSpace;
}

const move = new Move();

/** The move from one context's coordinates to another's, if they differ. It is good until the next call. */
export function between(from: Owner | undefined, to: Owner | undefined): Move | undefined {
  if (!from || !to || from === to || (from.space.isScene && to.space.isScene)) return undefined;
  const { y, w } = move.setBoth(from.space.toScene, to.space.fromScene).rotation;
  move.yaw = wrapDegrees((to.frame.handedness * 2 * Math.atan2(y, w)) / RADIANS);
  return move;
}
