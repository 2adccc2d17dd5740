import type { CollisionQueries } from "../contracts/world.js";
import { requireFinite } from "../maths/scalars.js";
import type { FrameState } from "../runtime/frameState.js";
import { checkKeys } from "../support/options.js";

export interface EvaluatorOptions {
  /** What `Occlusion` asks about walls. */
  collision?: CollisionQueries | null;
  /** For an `Occlusion` that gives none. By default 0.3 s. */
  recoveryTime?: number;
  rightHanded?: boolean;
  /** The view's width over its height. By default 16 / 9. */
  aspectRatio?: number;
  /** The vertical field of view that poses start with. By default 60°. */
  fov?: number;
  /** The far plane that poses start with. By default 10,000 m. */
  far?: number;
}

export function applyOptions(frame: FrameState, options: EvaluatorOptions): void {
  checkKeys("CameraSystemEvaluator", options, [
    "collision",
    "recoveryTime",
    "rightHanded",
    "aspectRatio",
    "fov",
    "far",
  ]);
  frame.probe.queries = checkCollision(options.collision);
  frame.handedness = options.rightHanded ? -1 : 1;
  frame.recoveryTime = requireFinite(options.recoveryTime ?? frame.recoveryTime, "recoveryTime", 0);
  frame.fov = requireFinite(options.fov ?? frame.fov, "fov", 0);
  frame.far = requireFinite(options.far ?? frame.far, "far", 0);
  frame.aspectRatio = requireFinite(options.aspectRatio ?? frame.aspectRatio, "aspectRatio", Number.MIN_VALUE);
}

export function checkCollision(queries: CollisionQueries | null = null): CollisionQueries | null {
  if (queries !== null && !(typeof queries.castSphere === "function" && typeof queries.overlapSphere === "function"))
    throw new TypeError("collision must have castSphere and overlapSphere.");
  return queries;
}
