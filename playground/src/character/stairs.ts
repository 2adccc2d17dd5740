import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { PhysicsRaycastResult, type IRaycastQuery } from "@babylonjs/core/Physics/physicsRaycastResult.js";
import type { PhysicsEngine } from "@babylonjs/core/Physics/v2/physicsEngine.js";
import type { Scene } from "@babylonjs/core/scene.js";

export const HIGHEST_STAIR = 0.33;
/** The capsule's round foot rolls over an edge this high by itself. */
export const ROLLS_OVER = 0.1;
/** How far past a riser the tread is looked for. */
const TREAD_DEPTH = 0.06;
/** The upward part of the normal of the steepest tread. */
const STEEPEST_TREAD = 0.9;

/** Finds the stair that stops a capsule. */
export class StairProbe {
  private readonly top = Vector3.Zero();
  private readonly bottom = Vector3.Zero();
  private readonly tread = new PhysicsRaycastResult();

  constructor(
    private readonly scene: Scene,
    private readonly radius: number,
    private readonly query: IRaycastQuery,
  ) {}

  /** How far the capsule must rise to roll onto a tread in the direction of `way`, or 0 if there is none. */
  riseNeeded(feet: Vector3, way: Vector3, up: Vector3): number {
    const { top, bottom, tread } = this;
    way.scaleAndAddToRef((this.radius + TREAD_DEPTH) / way.length(), bottom.copyFrom(feet));
    up.scaleAndAddToRef(HIGHEST_STAIR, top.copyFrom(bottom));
    up.scaleAndAddToRef(ROLLS_OVER, bottom);
    (this.scene.getPhysicsEngine() as PhysicsEngine).raycastToRef(top, bottom, tread, this.query);
    const isTread = tread.hasHit && tread.hitNormalWorld.dot(up) >= STEEPEST_TREAD;
    return isTread ? Vector3.Distance(tread.hitPointWorld, bottom) : 0;
  }
}
