import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { RADIANS } from "../../core/src/maths/scalars.js";
import type { CameraSnapshot } from "../../core/src/tooling/snapshot.js";
import type { ContextSnapshot } from "./history.js";

/** The context that directs: the highest, or a child that is being shown, which is listed below its parent. */
export function topContext({ contexts, layers }: CameraSnapshot): ContextSnapshot | undefined {
  const shown = contexts[layers.main.at(-1)?.context ?? -1];
  return shown && shown.parent !== null ? shown : contexts.at(-1);
}

/** The axes that a context's headings and yaws are about. With no context, the scene's. */
export const axesOf = (context?: ContextSnapshot): Quaternion =>
  context ? Quaternion.FromArray(context.axes) : Quaternion.Identity();

export const isTilted = ({ up }: ContextSnapshot): boolean => up[1] < 1 - 1e-6;

/** Turns right, up and forward by a heading among a context's axes into a vector in the scene. */
export function alongHeading(
  [right, up, forward]: readonly number[],
  heading: number,
  context: ContextSnapshot,
  handedness: number,
): Vector3 {
  const [sin, cos] = [Math.sin(heading * RADIANS), Math.cos(heading * RADIANS)];
  const way = new Vector3(handedness * (right * cos + forward * sin), up, forward * cos - right * sin);
  return way.applyRotationQuaternion(axesOf(context));
}
