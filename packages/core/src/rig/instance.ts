import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { RigChoice } from "../asset/definition.js";
import type { ContextState } from "../context/contextState.js";
import type { Read } from "../expressions/expression.js";
import type { ParameterSlot } from "../fields/parameters.js";
import type { Direction } from "../layers/orientation.js";
import { Frame } from "./frame.js";
import { NodeList } from "./nodeList.js";
import { Pose } from "./pose.js";
import type { RigArm } from "./rigArm.js";
import type { Tracker } from "./tracker.js";

/** A rig, with the parameters that it reads. */
export interface RigSource {
  choice: RigChoice;
  parameters: readonly ParameterSlot[];
}

/** A running rig. It never throws: a fault is reported once, and `pose` stays as it last was. */
export class RigInstance implements RigSource {
  choice: RigChoice;
  readonly frame: Frame;
  readonly arm: RigArm;
  nodes: NodeList;
  /** The last good result. */
  pose: Pose = new Pose();
  hasPose = false;
  isFailing = false;
  /** Where the arm last looked, in the world. */
  readonly direction: Direction = { yaw: 0, pitch: 0 };
  takesInput = false;
  /** Aims the arm, once, before the next run. */
  orient: ((rig: RigInstance, input: Pose) => void) | undefined = undefined;
  private lastFrame = -1;
  private failedCondition: Read<boolean> | undefined = undefined;

  constructor(
    readonly context: ContextState,
    { choice, parameters }: RigSource,
    target: Tracker,
  ) {
    this.choice = choice;
    this.frame = new Frame(context, choice.asset, parameters, target);
    this.arm = this.frame.arm;
    this.nodes = this.bindNodes();
  }

  get parameters(): readonly ParameterSlot[] {
    return this.frame.parameters;
  }

  /** Reads a condition in this rig's scope. One that fails does not hold. */
  holds(condition: Read<boolean>): boolean {
    try {
      return condition(this.frame);
    } catch (error) {
      if (this.failedCondition !== condition) this.report(error);
      this.failedCondition = condition;
      return false;
    }
  }

  /** Runs one frame. Returns whether `pose` is new. */
  run(input: Pose): boolean {
    const { frame, arm, nodes } = this;
    const { shared } = frame;
    if (this.lastFrame < 0) arm.start.heading = frame.target.heading;
    const isFresh = this.lastFrame < shared.frameId - 1;
    this.lastFrame = shared.frameId;
    frame.time += shared.dt;
    try {
      frame.pose._copyFrom(input);
      frame.lastPose = this.hasPose ? this.pose : undefined;
      arm.reshape(nodes);
      if (isFresh) arm.restart();
      if (this.orient) this.orientArm(input);
      if (arm.shape) {
        arm.takeInput();
        nodes.steer();
      }
      frame.lastPose = undefined;
      nodes.update();
      arm.finish();
      if (arm.shape) {
        arm.directionToRef(this.direction);
        this.takesInput = arm.shape.input;
      }
    } catch (error) {
      if (!this.isFailing) this.report(error);
      this.isFailing = true;
      // Whatever went wrong may have got into the nodes' state.
      nodes.restart();
      // Walls may move while the pose is held.
      this.pose._clearRadius = 0;
      return false;
    }
    const result = frame.pose;
    frame.pose = this.pose;
    this.pose = frame.lastPose = result;
    this.isFailing = false;
    return (this.hasPose = true);
  }

  /** The pose that the rig would start with, as its arm now stands. It leaves nothing behind. */
  rehearse(input: Pose): Pose {
    const { frame, nodes } = this;
    const { shared } = frame;
    const { dt } = shared;
    const pose = frame.pose._copyFrom(input);
    shared.dt = 0;
    frame.lastPose = undefined;
    try {
      nodes.update();
      this.arm.reshape(nodes);
    } finally {
      shared.dt = dt;
      nodes.restart();
    }
    return pose;
  }

  /** Runs the newer form of the same rig from here on. */
  replace({ choice, parameters }: RigSource): void {
    const old = this.nodes;
    this.choice = choice;
    this.frame.asset = choice.asset;
    this.frame.parameters = parameters;
    this.nodes = this.bindNodes();
    this.nodes.inherit(old);
    this.isFailing = false;
  }

  /** Goes on with the time, direction and zoom of the same rig on another target. Its nodes start afresh. */
  takeOver({ frame, arm, lastFrame }: RigInstance): void {
    this.frame.time = frame.time;
    this.arm.lookYaw = arm.lookYaw;
    this.arm.lookPitch = arm.lookPitch;
    this.arm.zoom = arm.zoom;
    this.arm.start.heading = arm.start.heading;
    this.lastFrame = Math.min(lastFrame, 0);
  }

  warp(delta: Vector3): void {
    this.nodes.warp(delta);
    this.pose._shift(delta);
  }

  private orientArm(input: Pose): void {
    const { orient } = this;
    this.orient = undefined;
    if (this.arm.shape) orient?.(this, input);
    this.frame.pose._copyFrom(input);
  }

  private bindNodes(): NodeList {
    const compiled = this.choice.rigs.flatMap((rig) => rig.nodes);
    return new NodeList(compiled, this.frame);
  }

  private report(error: unknown): void {
    this.frame.shared.events.error(error, this.context, this.choice.name);
  }
}
