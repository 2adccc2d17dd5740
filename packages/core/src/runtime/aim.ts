import { Quaternion, type Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Pose } from "../contracts/pose.js";
import { Angles } from "../maths/angles.js";
import { wrapDegrees } from "../maths/scalars.js";
import { forwardToRef } from "../maths/space.js";
import type { Pipeline } from "./pipeline.js";

const angles = new Angles();
const level = new Quaternion();
const inScene = new Pose();

/** What a game steers and shoots by: the Main layer's view, which no shake has touched. */
export class Aim {
  /** That view without what `Avoid` has turned it by, so that the hero does not veer. */
  readonly rotation: Quaternion = new Quaternion();
  /** Whether a cut leaves the yaw as it was. */
  isKept = false;
  /** Both leave out `main.turned`, so that they keep their direction when the coordinates turn. */
  private keptYaw: number | undefined = undefined;
  private yawBeforeFrame: number | undefined = undefined;

  constructor(private readonly pipeline: Pipeline) {}

  get yaw(): number {
    const { main, frame } = this.pipeline;
    const { rotation, _arm: path } = main.pose;
    const { yaw } = angles.read(rotation, frame.handedness);
    if (this.keptYaw !== undefined) return wrapDegrees(this.keptYaw + main.turned);
    return (path.swing === 0 ? yaw : wrapDegrees(yaw - path.swing)) + 0;
  }

  /** A stick's push as a direction in the scene, level under the present up. */
  directionToRef(right: number, forward: number, result: Vector3): Vector3 {
    const { main, frame } = this.pipeline;
    angles.yaw = this.yaw;
    angles.pitch = angles.roll = 0;
    angles.toQuaternion(frame.handedness, level);
    main.viewer?.space.toScene.turn(level);
    return result.set(right * frame.handedness, 0, forward).applyRotationQuaternionInPlace(level);
  }

  keep(isKept: boolean): void {
    this.isKept = isKept;
    if (!isKept) this.keptYaw = undefined;
  }

  beginFrame(): void {
    const { main } = this.pipeline;
    this.yawBeforeFrame = this.isKept && main.entries.length > 0 ? this.yaw - main.turned : undefined;
  }

  endFrame({ origin, direction }: { origin: Vector3; direction: Vector3 }): void {
    const { main, guard, pose } = this.pipeline;
    const toScene = main.viewer?.space.isScene === false ? main.viewer.space.toScene : undefined;
    this.straighten();
    toScene?.turn(this.rotation);
    if (main.hasCut) this.keptYaw = this.yawBeforeFrame;
    // The ray starts no further back than the guard let the camera be, or it could start behind a wall.
    const { position, rotation, pivot, focus } = toScene ? inScene.copyFrom(main.pose)._move(toScene) : main.pose;
    position.subtractToRef(pivot, origin).scaleInPlace(guard.armShare).addInPlace(pose.pivot);
    // A later layer has taken the picture elsewhere, and the guard's work was for that.
    if (!focus.equalsWithEpsilon(pose.focus, 1e-9)) origin.copyFrom(position);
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
