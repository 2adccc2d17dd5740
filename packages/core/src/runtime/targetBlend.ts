import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TargetState } from "../contracts/nodeFrame.js";
import type { TargetLens } from "../contracts/world.js";
import { lerp } from "../maths/scalars.js";
import type { StoredNames } from "../support/stored.js";
import { BlendProgress } from "./layers/blendProgress.js";

export const storedTargetBlend: StoredNames = { former: "Former", progress: "Fade", lens: null };

/** A name that is changing from one target to another stands for a place between the two. */
export class TargetBlend<TTracker extends TargetState> {
  readonly progress: BlendProgress = new BlendProgress();
  private readonly lens: TargetLens = { fov: 0, near: 0, far: 0, orthoHeight: 0 };

  constructor(readonly former: TTracker) {}

  /** Takes the new target's pose back toward the former one's. Gives the lens between theirs. */
  mix(position: Vector3, rotation: Quaternion, lens: TargetLens | undefined): TargetLens | undefined {
    const { former } = this;
    const { amount } = this.progress;
    Vector3.LerpToRef(former.position, position, amount, position);
    Quaternion.SlerpToRef(former.rotation, rotation, amount, rotation).normalize();
    if (!lens || !former.lens) return lens;
    Object.assign(this.lens, lens).fov = lerp(former.lens.fov, lens.fov, amount);
    return this.lens;
  }
}
