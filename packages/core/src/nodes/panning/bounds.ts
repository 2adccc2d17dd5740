import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { NodeFrame } from "../../contracts/nodeFrame.js";
import { toAnchor } from "../../maths/anchor.js";
import { clamp } from "../../maths/scalars.js";
import type { PanFields } from "../pan.js";
import { from, type PanState, to } from "./state.js";

/** A push at a bound of under this many metres is rounding, and keeps the grip. */
const GRAZE = 5e-5;
const AXES = ["x", "y", "z"] as const;

/** Keeps a point on the leash and in the box. What pushed at them is forgotten, so that the way back starts at once. */
export function confine(point: Vector3, { leash, min, max, fly }: PanFields, frame: NodeFrame, state: PanState): void {
  const { velocity, grip } = state;
  if (leash !== undefined) {
    const distance = point.subtractToRef(frame.target.position, from).length();
    if (distance > Math.max(state.reach, leash)) {
      from.normalize().scaleAndAddToRef(Math.max(state.reach, leash) - distance, point);
      stopAgainst(from.negateInPlace(), velocity);
      grip.isHeld = false;
    }
    state.reach = distance > leash ? Math.min(distance, state.reach) : 0;
  }
  if (!min && !max) return;
  toAnchor(to.copyFrom(point), frame.scene, 1);
  for (const axis of AXES) {
    const back = clamp(to[axis], min?.[axis] ?? -Infinity, max?.[axis] ?? Infinity) - to[axis];
    if (back === 0 || (axis === "y" && !fly)) continue;
    from.setAll(0)[axis] = Math.sign(back);
    from.applyRotationQuaternionInPlace(frame.scene.rotation).scaleAndAddToRef(Math.abs(back), point);
    stopAgainst(from, velocity);
    if (Math.abs(back) > GRAZE) grip.isHeld = false;
  }
}

export function stopAgainst(normal: Vector3, motion: Vector3): void {
  normal.scaleAndAddToRef(Math.max(-Vector3.Dot(motion, normal), 0), motion);
}
