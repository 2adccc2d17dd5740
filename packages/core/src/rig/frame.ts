import { Quaternion, type Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AssetDefinition } from "../asset/definition.js";
import { describeUnknown } from "../asset/names.js";
import type { ContextState } from "../context/contextState.js";
import type { ParameterSlot } from "../fields/parameters.js";
import type { Handedness, Space } from "../maths/space.js";
import type { Arm, ArmValues } from "./arm.js";
import type { NodeList } from "./nodeList.js";
import { Pose } from "./pose.js";
import { RigArm } from "./rigArm.js";
import type { Shared } from "./shared.js";
import type { TargetState, Tracker } from "./tracker.js";

/** What nodes and directors can both ask. */
export interface BaseFrame {
  readonly dt: number;
  /** Seconds since this rig started. For a director, since the newest Main rig did. */
  readonly time: number;
  /** Seconds since the player last looked around. */
  readonly idleTime: number;
  /** The main target. */
  readonly target: TargetState;

  /** A target by name, if it was ever set and alive. The main one is "target". */
  findTarget(name: string): TargetState | undefined;

  /** A parameter's value in this frame. */
  get(name: string): unknown;

  /** The share of the way from one point to another that a sphere can go before a body stops it: 1 if it is clear. */
  cast(from: Vector3, to: Vector3, radius: number): number;
}

export interface DirectorFrame extends BaseFrame {
  /** The name of the asset's first rig. */
  readonly firstRig: string;
}

export interface NodeFrame extends BaseFrame {
  /** The x that points right when looking along +Z: 1 in a left-handed scene, -1 in a right-handed one. */
  readonly handedness: Handedness;
  /** The view's width over its height. */
  readonly aspectRatio: number;
  /** How much needless motion, such as shake, the player wants: from 0 to 1. */
  readonly motionScale: number;
  readonly arm: Arm;

  /** The rotation of a space. Do not change it. */
  axes(space: Space): Quaternion;

  /** Turns `[right, up, forward]` in a space into a vector of the scene. */
  toWorld(local: Vector3, space: Space, result: Vector3): Vector3;
}

const WORLD_AXES = new Quaternion();

/** The scope in which one rig's, or one director's, expressions and nodes run. */
export class Frame implements NodeFrame, DirectorFrame {
  time = 0;
  readonly shared: Shared;
  readonly arm: RigArm;
  /** The pose being worked on. */
  pose: Pose = new Pose();
  /** Until the nodes run, variables are read as the last frame left them. */
  lastPose: Pose | undefined = undefined;
  /** While a node's fields are being bound, the rigs inside it. */
  boundRigs: NodeList[] = [];

  constructor(
    readonly context: ContextState,
    public asset: AssetDefinition,
    public parameters: readonly ParameterSlot[],
    public target: Tracker,
  ) {
    this.shared = context.shared;
    this.arm = new RigArm(this);
  }

  get dt(): number {
    return this.shared.dt;
  }

  get idleTime(): number {
    return this.shared.idleTime;
  }

  get handedness(): Handedness {
    return this.shared.handedness;
  }

  get aspectRatio(): number {
    return this.shared.aspectRatio;
  }

  get motionScale(): number {
    return this.shared.motionScale;
  }

  get firstRig(): string {
    return this.asset.firstRig;
  }

  /** What `arm.*` means in an expression. */
  get armValues(): Readonly<ArmValues> {
    return this.arm.shape ? this.arm : this.shared.lastArm;
  }

  findTarget(name: string): Tracker | undefined {
    if (name === "target") return this.target;
    const tracker = this.context.targets.get(name);
    return tracker?.wasSeen ? tracker : undefined;
  }

  get(name: string): unknown {
    const { parameterIndices } = this.asset;
    const index = parameterIndices.get(name);
    if (index === undefined) throw new RangeError(describeUnknown("parameter", name, parameterIndices.keys()));
    return this.parameters[index].value;
  }

  variable(name: string): number {
    return (this.lastPose ?? this.pose)._extras.get(this.shared.variableSlot(name));
  }

  isInside(name: string): boolean {
    const { shared, target } = this;
    const own = shared.zones.get(name);
    return own
      ? shared.probe.contains(name, own, target.position, this.context)
      : !!this.asset.zones.get(name)?.contains(target.position);
  }

  cast(from: Vector3, to: Vector3, radius: number): number {
    return this.shared.probe.clearShare(from, to, radius);
  }

  axes(space: Space): Quaternion {
    if (space === "heading") return this.target.headingRotation;
    if (space === "world") return WORLD_AXES;
    return space === "target" ? this.target.rotation : this.pose.rotation;
  }

  toWorld(local: Vector3, space: Space, result: Vector3): Vector3 {
    result.copyFrom(local);
    if (space === "world") return result;
    result.x *= this.shared.handedness;
    return result.applyRotationQuaternionInPlace(this.axes(space));
  }
}
