import { Quaternion, type Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Angles } from "../maths/angles.js";
import { wrapDegrees } from "../maths/scalars.js";
import { forwardToRef } from "../maths/space.js";
import type { Pipeline } from "./pipeline.js";

const angles = new Angles();

/** What a game steers and shoots by: the Main layer's view, which no shake has touched. */
export class Aim {
  /** That view without what `Avoid` has turned it by, so that the hero does not veer. */
  readonly rotation: Quaternion = new Quaternion();
  /** Whether a cut leaves the yaw as it was. */
  isKept = false;
  private keptYaw: number | undefined = undefined;
  private yawBeforeFrame: number | undefined = undefined;

  constructor(private readonly pipeline: Pipeline) {}

  get yaw(): number {
    const { main, frame } = this.pipeline;
    const { rotation, _arm: path } = main.pose;
    const { yaw } = angles.read(rotation, frame.handedness);
    return this.keptYaw ?? (path.swing === 0 ? yaw : wrapDegrees(yaw - path.swing)) + 0;
  }

  keep(isKept: boolean): void {
    this.isKept = isKept;
    if (!isKept) this.keptYaw = undefined;
  }

  beginFrame(): void {
    this.yawBeforeFrame = this.isKept && this.pipeline.main.entries.length > 0 ? this.yaw : undefined;
  }

  endFrame({ origin, direction }: { origin: Vector3; direction: Vector3 }): void {
    const { main, guard, pose } = this.pipeline;
    this.straighten();
    if (main.hasCut) this.keptYaw = this.yawBeforeFrame;
    // The ray starts no further back than the guard let the camera be, or it could start behind a wall.
    const { position, rotation, pivot, focus } = main.pose;
    position.subtractToRef(pivot, origin).scaleInPlace(guard.armShare).addInPlace(pose.pivot);
    // A later layer has taken the picture elsewhere, and the guard's work was for that.
    if (!focus.equals(pose.focus)) origin.copyFrom(position);
    forwardToRef(rotation, direction);
  }

  private straighten(): void {
    const { main, frame } = this.pipeline;
    const { rotation, _arm: path } = main.pose;
    if (path.swing === 0 && path.lift === 0) return void this.rotation.copyFrom(rotation);
    angles.read(rotation, frame.handedness);
    angles.yaw -= path.swing;
    angles.pitch -= path.lift;
    angles.toQuaternion(frame.handedness, this.rotation);
  }
}
