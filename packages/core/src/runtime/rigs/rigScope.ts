import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AssetDefinition, BindScope, CompiledNode } from "../../asset/definition.js";
import type { ArmValues } from "../../contracts/arm.js";
import type { SubRig } from "../../contracts/field.js";
import { mixNearPoses } from "../../contracts/mixPoses.js";
import type { NodeFrame } from "../../contracts/nodeFrame.js";
import type { PlayerInput } from "../../contracts/playerInput.js";
import { Pose } from "../../contracts/pose.js";
import type { CollisionHit } from "../../contracts/world.js";
import type { Move } from "../../maths/move.js";
import type { Handedness, Space } from "../../maths/space.js";
import { describeUnknown } from "../../support/names.js";
import type { StoredNames } from "../../support/stored.js";
import type { FrameState } from "../frameState.js";
import type { ParameterSlot } from "../parameterSlot.js";
import type { Tracker } from "../tracker.js";
import { NodeList } from "./nodeList.js";
import { RigArm } from "./rigArm.js";
import type { RigOwner } from "./rigOwner.js";

const WORLD_AXES = new Quaternion();
const NOBODY: readonly Tracker[] = [];
const inScene = new Vector3();

const isAlive = (tracker: Tracker): boolean => tracker.isAlive;

export const storedRigScope: StoredNames = {
  time: "Time",
  pose: "Pose",
  frame: null,
  arm: null,
  lastPose: null,
  boundRigs: null,
  context: null,
  asset: null,
  parameters: null,
  unmixed: null,
  target: null,
  subject: null,
  targets: null,
};

/** The scope in which one rig's, or one director's, expressions and nodes run. */
export class RigScope implements NodeFrame, BindScope {
  time = 0;
  readonly frame: FrameState;
  readonly arm: RigArm;
  /** The pose being worked on. */
  pose: Pose = new Pose();
  /** Until the nodes run, variables are read as the last frame left them. */
  lastPose: Pose | undefined = undefined;
  /** While a node's fields are being bound, the rigs inside it. */
  boundRigs: NodeList[] = [];
  /** The rig's own parameters, while `parameters` are those of a merge. */
  unmixed: readonly ParameterSlot[] | undefined = undefined;

  /** The targets that `addRig` gave this rig, which hide the context's. */
  targets: ReadonlyMap<string, Tracker> | undefined = undefined;
  /** The main target that its layer runs it for. That is `target`, unless the rig has its own. */
  subject: Tracker | undefined = undefined;

  constructor(
    readonly context: RigOwner,
    public asset: AssetDefinition,
    public parameters: readonly ParameterSlot[],
    public target: Tracker,
  ) {
    this.frame = context.frame;
    this.arm = new RigArm(this);
  }

  get dt(): number {
    return this.frame.dt;
  }

  get idleTime(): number {
    return this.frame.idleTime;
  }

  get input(): PlayerInput {
    return this.frame.input;
  }

  get picture(): Pose | undefined {
    return this.context.picture;
  }

  get marks(): Map<string, Vector3> {
    return this.context.marks;
  }

  get handedness(): Handedness {
    return this.frame.handedness;
  }

  get scene(): Move {
    return this.context.space.fromScene;
  }

  get aspectRatio(): number {
    return this.pose._effects.aspectRatioIn(this.frame);
  }

  setAspectRatio(aspectRatio: number): void {
    this.pose._effects.bars = aspectRatio > 0 ? Math.log(aspectRatio / this.frame.aspectRatio) : 0;
  }

  get motionScale(): number {
    return this.frame.motionScale;
  }

  get hasWholeFrames(): boolean {
    return this.frame.hasWholeFrames;
  }

  get isOldReplay(): boolean {
    return this.frame.isOldReplay;
  }

  get isCut(): boolean {
    return this.arm.shownLength < 0;
  }

  /** What `arm.*` means in an expression. */
  get armValues(): Readonly<ArmValues> {
    return this.arm.shape ? this.arm : this.frame.lastArm;
  }

  follow(subject: Tracker): void {
    this.subject = subject;
    this.target = this.targets?.get("target") ?? subject;
  }

  findTarget(name: string): Tracker | undefined {
    if (name === "target") return this.target;
    const tracker = this.named(name);
    if (tracker?.isAlive) return tracker;
    return tracker?.members.find(isAlive) ?? (tracker?.wasSeen ? tracker : undefined);
  }

  findTargets(name: string): readonly Tracker[] {
    return (name === "target" ? this.target : this.named(name))?.members ?? NOBODY;
  }

  get(name: string): unknown {
    const { parameterIndices } = this.asset;
    const index = parameterIndices.get(name);
    if (index === undefined) throw new RangeError(describeUnknown("parameter", name, parameterIndices.keys()));
    return (this.unmixed ?? this.parameters)[index].value;
  }

  variable(name: string): number {
    return (this.lastPose ?? this.pose)._effects.variable(this.frame.variableSlot(name));
  }

  setVariable(name: string, value: number): void {
    this.pose._effects.setVariable(this.frame.variableSlot(name), value);
  }

  askZone(name: string, isDistance: boolean): boolean | number {
    const { frame, target, context } = this;
    const place = context.space.isScene
      ? target.position
      : context.space.toScene.point(inScene.copyFrom(target.position));
    if (!frame.zones.has(name)) {
      const zone = this.asset.zones.get(name);
      return isDistance ? (zone?.signedDistance?.(place) ?? 0) : !!zone?.contains(place);
    }
    const answer = frame.zones.ask(name, place, isDistance, frame.frameId, context);
    frame.tap?.noteZone(name, answer);
    return answer;
  }

  bindSubRig(nodes: readonly CompiledNode[]): SubRig {
    const list = new NodeList(nodes, this);
    this.boundRigs.push(list);
    return list;
  }

  mix(pose: Pose, other: Pose, amount: number, path: "orbit" | "straight" = "orbit"): void {
    mixNearPoses(pose, other, amount, path === "orbit", this.frame.handedness);
  }

  castSphere(from: Vector3, to: Vector3, radius: number): CollisionHit | undefined {
    return this.frame.probe.cast(from, to, radius);
  }

  overlapSphere(center: Vector3, radius: number): CollisionHit | undefined {
    return this.frame.probe.overlap(center, radius);
  }

  cast(from: Vector3, to: Vector3, radius: number): number {
    return this.frame.probe.clearShare(from, to, radius);
  }

  axes(space: Space): Quaternion {
    if (space === "heading") return this.target.headingRotation;
    if (space === "world") return WORLD_AXES;
    if (space === "attached") return (this.findTarget(this.pose._attached) ?? this.target).headingRotation;
    return space === "target" ? this.target.rotation : this.pose.rotation;
  }

  toWorld(local: Vector3, space: Space, result: Vector3): Vector3 {
    result.copyFrom(local);
    if (space === "world") return result;
    result.x *= this.frame.handedness;
    return result.applyRotationQuaternionInPlace(this.axes(space));
  }

  private named(name: string): Tracker | undefined {
    return this.targets?.get(name) ?? this.context.targets.get(name);
  }
}
