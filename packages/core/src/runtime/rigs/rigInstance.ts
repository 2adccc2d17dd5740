import type { RigChoice } from "../../asset/definition.js";
import type { Direction } from "../../contracts/arm.js";
import { Pose } from "../../contracts/pose.js";
import type { Read } from "../../expressions/expression.js";
import type { Move } from "../../maths/move.js";
import { wrapDegrees } from "../../maths/scalars.js";
import { FaultLatch } from "../../support/faultLatch.js";
import type { StoredNames } from "../../support/stored.js";
import type { ParameterSlot } from "../parameterSlot.js";
import type { Tracker } from "../tracker.js";
import { handOver } from "./carryOver.js";
import { NodeList } from "./nodeList.js";
import type { RigArm } from "./rigArm.js";
import type { RigOwner } from "./rigOwner.js";
import { RigScope } from "./rigScope.js";

/** A rig, with the parameters that it reads. @sealed */
export interface RigSource {
  choice: RigChoice;
  parameters: readonly ParameterSlot[];
  /** Its own targets, among which may be the main one. */
  readonly targets?: ReadonlyMap<string, Tracker>;
}

export const storedRigInstance: StoredNames = {
  scope: "Frame",
  arm: "Arm",
  nodes: "Nodes",
  pose: "Pose",
  hasPose: "HasPose",
  faults: "Faults",
  direction: ["Direction", { yaw: "Yaw", pitch: "Pitch" }],
  takesInput: "TakesInput",
  lastFrame: "LastFrame",
  choice: null,
  orient: null,
  failedCondition: null,
  context: null,
};

/** A running rig. It never throws: a fault is reported once, and `pose` stays as it last was. */
export class RigInstance implements RigSource {
  choice: RigChoice;
  readonly scope: RigScope;
  readonly arm: RigArm;
  nodes: NodeList;
  /** The last good result. */
  pose: Pose = new Pose();
  hasPose = false;
  readonly faults: FaultLatch = new FaultLatch();
  /** Where the arm last looked, in the world. */
  readonly direction: Direction = { yaw: 0, pitch: 0 };
  takesInput = false;
  /** Aims the arm, once, before the next run. */
  orient: ((rig: RigInstance, input: Pose) => void) | undefined = undefined;
  private lastFrame = -1;
  private failedCondition: Read<boolean> | undefined = undefined;

  constructor(
    readonly context: RigOwner,
    { choice, parameters, targets }: RigSource,
    target: Tracker,
  ) {
    this.choice = choice;
    this.scope = new RigScope(context, choice.asset, parameters, target);
    this.scope.targets = targets;
    this.scope.follow(target);
    this.arm = this.scope.arm;
    this.nodes = this.bindNodes();
  }

  get parameters(): readonly ParameterSlot[] {
    return this.scope.unmixed ?? this.scope.parameters;
  }

  get targets(): ReadonlyMap<string, Tracker> | undefined {
    return this.scope.targets;
  }

  get isFailing(): boolean {
    return this.faults.isFailing;
  }

  /** Reads a condition in this rig's scope. One that fails does not hold. */
  holds(condition: Read<boolean>): boolean {
    const { scope } = this;
    const { parameters } = scope;
    scope.frame.enter(this.context);
    scope.parameters = this.parameters;
    try {
      return condition(scope);
    } catch (error) {
      if (this.failedCondition !== condition) this.report(error);
      this.failedCondition = condition;
      return false;
    } finally {
      scope.parameters = parameters;
    }
  }

  /** Runs one frame. Returns whether `pose` is new. */
  run(input: Pose): boolean {
    const { scope, arm, nodes } = this;
    const { frame } = scope;
    frame.enter(this.context);
    if (this.lastFrame < 0) arm.start.heading = scope.target.heading;
    const isFresh = this.lastFrame < frame.frameId - 1;
    this.lastFrame = frame.frameId;
    scope.time += frame.dt;
    try {
      scope.pose.copyFrom(input);
      scope.lastPose = this.hasPose ? this.pose : undefined;
      arm.reshape(nodes);
      if (isFresh) arm.restart();
      if (this.orient) this.orientArm(input);
      scope.pose._attached = "target";
      if (arm.shape) {
        arm.takeInput();
        nodes.steer();
      }
      scope.lastPose = undefined;
      nodes.update();
      arm.finish();
      if (arm.shape) {
        arm.directionToRef(this.direction);
        this.takesInput = arm.shape.input;
      }
    } catch (error) {
      if (this.faults.fail()) this.report(error);
      // Whatever went wrong may have got into the nodes' state.
      nodes.restart();
      // Walls may move while the pose is held.
      this.pose._walls.clearRadius = 0;
      return false;
    }
    const result = scope.pose;
    scope.pose = this.pose;
    this.pose = scope.lastPose = result;
    this.faults.pass();
    return (this.hasPose = true);
  }

  /** The pose that the rig would start with, as its arm now stands. It leaves nothing behind. */
  rehearse(input: Pose): Pose {
    const { scope, nodes } = this;
    const { frame } = scope;
    const { dt, wallDt } = frame;
    const pose = scope.pose.copyFrom(input);
    pose._attached = "target";
    frame.dt = frame.wallDt = 0;
    scope.lastPose = undefined;
    try {
      nodes.update();
      this.arm.reshape(nodes);
    } finally {
      frame.dt = dt;
      frame.wallDt = wallDt;
      nodes.restart();
    }
    return pose;
  }

  /** Runs the newer form of the same rig from here on. */
  replace({ choice, parameters }: RigSource): void {
    this.mix(undefined);
    const old = this.nodes;
    this.choice = choice;
    this.scope.asset = choice.asset;
    this.scope.parameters = parameters;
    this.nodes = this.bindNodes();
    this.nodes.inherit(old);
    this.faults.pass();
  }

  /** From here on runs the rig that it wraps, on these parameters; or with none, its own nodes again. */
  mix(mixed: readonly ParameterSlot[] | undefined): void {
    const { scope, nodes, parameters } = this;
    if (!mixed && !scope.unmixed) return;
    scope.unmixed = mixed && parameters;
    scope.parameters = mixed ?? parameters;
    this.nodes = this.bindNodes();
    handOver(nodes, this.nodes);
  }

  /** Stands as another rig does after its last run, apart from the state of the nodes. */
  copyFrom(other: RigInstance): void {
    this.arm.copyFrom(other.arm);
    this.scope.lastPose = this.pose.copyFrom(other.pose);
    this.scope.time = other.scope.time;
    this.direction.yaw = other.direction.yaw;
    this.direction.pitch = other.direction.pitch;
    this.hasPose = other.hasPose;
    this.takesInput = other.takesInput;
    this.lastFrame = other.lastFrame;
  }

  /** Goes on with the time, direction and zoom of the same rig on another target. Its nodes start afresh. */
  takeOver({ scope, arm, lastFrame }: RigInstance): void {
    this.scope.time = scope.time;
    this.arm.lookYaw = arm.lookYaw;
    this.arm.lookPitch = arm.lookPitch;
    this.arm.zoom = arm.zoom;
    this.arm.takeTurn(arm);
    this.arm.start.heading = arm.start.heading;
    this.lastFrame = Math.min(lastFrame, 0);
  }

  /** After its state was restored, finds again what its last run left, which a transition may read before the next. */
  relink(): void {
    if (!this.hasPose || this.isFailing) return;
    this.scope.lastPose = this.pose;
    try {
      this.arm.reshape(this.nodes);
    } catch {
      // Its next run reports that.
    }
  }

  move(move: Move): void {
    this.nodes.move(move);
    this.arm.move(move);
    this.pose._move(move);
    if (move.yaw !== 0) this.direction.yaw = wrapDegrees(this.direction.yaw + move.yaw);
  }

  private orientArm(input: Pose): void {
    const { orient } = this;
    this.orient = undefined;
    if (this.arm.shape) orient?.(this, input);
    this.scope.pose.copyFrom(input);
  }

  private bindNodes(): NodeList {
    const compiled = (this.scope.unmixed ? this.choice.core : this.choice).rigs.flatMap((rig) => rig.nodes);
    return new NodeList(compiled, this.scope);
  }

  private report(error: unknown): void {
    this.context.report(error, this.choice.name);
  }
}
