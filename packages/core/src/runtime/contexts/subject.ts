import { Pose } from "../../contracts/pose.js";
import type { AdditiveLayer } from "../layers/additive.js";
import type { RigOwner } from "../rigs/rigOwner.js";
import type { Tracker } from "../tracker.js";

type Layered = RigOwner & { readonly layers: { readonly base: AdditiveLayer } };

/** A context with one of its main targets. Main rigs that share both start from the same pose. */
export class Subject<TContext extends Layered> {
  private readonly pose = new Pose();
  private readonly blank = new Pose();
  private startedFrame = -1;
  /** Whether the Base layer has changed more of the pose than `start` sets anew. */
  private wasLayered = false;

  constructor(
    readonly context: TContext,
    readonly target: Tracker,
  ) {}

  /** This frame's pose at the target, after the Base layer. */
  start(): Pose {
    const { pose, target } = this;
    const { frame, layers } = this.context;
    if (this.startedFrame === frame.frameId) return pose;
    this.startedFrame = frame.frameId;
    if (this.wasLayered) pose.copyFrom(this.blank);
    this.wasLayered = layers.base.entries.length > 0;
    pose.jumpTo(target.position);
    pose.rotation.copyFrom(target.headingRotation);
    pose.fov = frame.fov;
    pose.far = frame.far;
    pose._settle();
    layers.base.apply(pose, this.context, target);
    return pose;
  }
}
