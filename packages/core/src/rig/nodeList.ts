import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { CompiledNode } from "../asset/definition.js";
import { shiftWorldPoints } from "../maths/space.js";
import type { ArmShape } from "./arm.js";
import type { NodeDefinition } from "./defineNode.js";
import type { Frame } from "./frame.js";
import type { Pose } from "./pose.js";

const NEVER = -1;

/** The value of a `field.rig`: a rig that runs inside a node, and shares the arm of the rig around it. */
export interface SubRig {
  /** Its share in the node's result, 1 unless the node says otherwise. The heaviest shapes and steers the arm. */
  weight: number;
  /** Runs its nodes on a pose, at most once in a frame. */
  run(pose: Pose): void;
}

export function bindSubRig(nodes: readonly CompiledNode[], frame: Frame): SubRig {
  const list = new NodeList(nodes, frame);
  frame.boundRigs.push(list);
  return list;
}

/** One node of a running rig. */
export class NodeInstance {
  readonly definition: NodeDefinition;
  readonly fields: never;
  readonly armShape: ArmShape | undefined;
  readonly subRigs: readonly NodeList[];
  /** Whether its `when` is read before the rig's nodes run, as it bears on the arm. */
  readonly isEarly: boolean;
  state: unknown = undefined;
  isOn = true;
  lastFrame: number = NEVER;
  /** The position, rotation and fov that it left, for `inspect()`. */
  readonly output: Float64Array = new Float64Array(8);

  constructor(
    readonly compiled: CompiledNode,
    /** What it is known by through a reload. */
    readonly key: string,
    frame: Frame,
  ) {
    this.definition = compiled.definition;
    const outer = frame.boundRigs;
    this.subRigs = frame.boundRigs = [];
    this.fields = compiled.bind(frame) as never;
    frame.boundRigs = outer;
    this.armShape = this.definition.arm?.(this.fields);
    this.isEarly = !!this.armShape || this.subRigs.some((rig) => rig.armNodes.length > 0);
  }

  /** The rig inside it with the most weight, apart from one. */
  heaviest(except?: NodeList): NodeList | undefined {
    let heaviest: NodeList | undefined;
    for (let index = 0; index < this.subRigs.length; index++) {
      const rig = this.subRigs[index];
      if (rig !== except && (!heaviest || rig.weight > heaviest.weight)) heaviest = rig;
    }
    return heaviest;
  }

  /** Starts the node if it has missed a frame. */
  resume(frame: Frame): void {
    const { frameId } = frame.shared;
    if (this.lastFrame < frameId - 1) this.state = this.definition.start?.(frame.pose, this.fields, frame);
    this.lastFrame = frameId;
  }
}

/** Nodes that run in order. */
export class NodeList implements SubRig {
  weight = 1;
  /** What `findArm` last gave. */
  shape: ArmShape | undefined = undefined;
  readonly nodes: readonly NodeInstance[];
  readonly armNodes: readonly NodeInstance[];
  private readonly steeringNodes: readonly NodeInstance[];

  constructor(
    compiled: readonly CompiledNode[],
    private readonly frame: Frame,
  ) {
    const counts = new Map<string, number>();
    this.nodes = compiled.map((node) => {
      const { type } = node.definition;
      if (node.id === undefined) counts.set(type, (counts.get(type) ?? 0) + 1);
      return new NodeInstance(node, node.id === undefined ? `${type} ${counts.get(type)}` : `#${node.id}`, frame);
    });
    this.armNodes = this.nodes.filter((node) => node.isEarly);
    this.steeringNodes = this.nodes.filter((node) => node.definition.steer || node.subRigs.length > 0);
  }

  /** The shape of the last arm that is on. */
  findArm(): ArmShape | undefined {
    const { armNodes, frame } = this;
    let shape: ArmShape | undefined;
    for (let index = 0; index < armNodes.length; index++) {
      const node = armNodes[index];
      node.isOn = node.compiled.when?.(frame) ?? true;
      if (!node.isOn) continue;
      for (let at = 0; at < node.subRigs.length; at++) node.subRigs[at].findArm();
      const first = node.heaviest();
      const second = first?.shape && node.heaviest(first);
      shape = node.armShape ?? first?.shape ?? shape;
      if (first?.shape && second?.shape && second.weight > 0) {
        frame.arm.mixWith(first.shape, second.shape, second.weight / (first.weight + second.weight));
      }
    }
    return (this.shape = shape);
  }

  steer(): void {
    const { steeringNodes, frame } = this;
    for (let index = 0; index < steeringNodes.length; index++) {
      const node = steeringNodes[index];
      if (node.compiled.when?.(frame) === false) continue;
      node.heaviest()?.steer();
      if (!node.definition.steer) continue;
      node.resume(frame);
      node.definition.steer(frame.arm, node.fields, frame, node.state);
    }
  }

  run(pose: Pose): void {
    const { frame } = this;
    const outer = frame.pose;
    frame.pose = pose;
    try {
      this.update();
    } finally {
      frame.pose = outer;
    }
  }

  /** Runs the nodes on the frame's pose. Throws if one of them fails. */
  update(): void {
    const { nodes, frame } = this;
    const { pose } = frame;
    const { position, rotation } = pose;
    for (let index = 0; index < nodes.length; index++) {
      const node = nodes[index];
      const { when } = node.compiled;
      if (when && !node.isEarly) node.isOn = when(frame);
      if (!node.isOn) continue;
      node.resume(frame);
      node.definition.update?.(pose, node.fields, frame, node.state);
      if (!pose._isFinite()) throw new RangeError(`${node.compiled.path} made a pose that is not finite.`);
      pose._settle();

      const { output } = node;
      output[0] = position.x;
      output[1] = position.y;
      output[2] = position.z;
      output[3] = rotation.x;
      output[4] = rotation.y;
      output[5] = rotation.z;
      output[6] = rotation.w;
      output[7] = pose.fov;
    }
  }

  restart(): void {
    for (let index = 0; index < this.nodes.length; index++) {
      const node = this.nodes[index];
      node.lastFrame = NEVER;
      for (let at = 0; at < node.subRigs.length; at++) node.subRigs[at].restart();
    }
  }

  warp(delta: Vector3): void {
    for (const node of this.nodes) {
      shiftWorldPoints(node.state, delta);
      for (const rig of node.subRigs) rig.warp(delta);
    }
  }

  /** Takes over the state of the nodes that a reload has left in place. */
  inherit(old: NodeList): void {
    this.weight = old.weight;
    const byKey = new Map(old.nodes.map((node) => [node.key, node]));
    for (const node of this.nodes) {
      const before = byKey.get(node.key);
      if (before?.definition !== node.definition) continue;
      node.state = before.state;
      node.lastFrame = before.lastFrame;
      node.subRigs.forEach((rig, index) => before.subRigs[index] && rig.inherit(before.subRigs[index]));
    }
  }
}
