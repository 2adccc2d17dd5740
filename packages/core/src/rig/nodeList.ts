import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { CompiledNode } from "../asset/definition.js";
import { shiftWorldPoints } from "../maths/space.js";
import type { ArmShape } from "./arm.js";
import type { NodeDefinition } from "./defineNode.js";
import type { Frame } from "./frame.js";

const NEVER = -1;

/** One node of a running rig. */
export class NodeInstance {
  readonly definition: NodeDefinition;
  readonly fields: never;
  readonly armShape: ArmShape | undefined;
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
    this.fields = compiled.bind(frame) as never;
    this.armShape = this.definition.arm?.(this.fields);
  }

  /** Starts the node if it has missed a frame. */
  resume(frame: Frame): void {
    const { frameId } = frame.shared;
    if (this.lastFrame < frameId - 1) this.state = this.definition.start?.(frame.pose, this.fields, frame);
    this.lastFrame = frameId;
  }
}

/** Nodes that run in order. */
export class NodeList {
  readonly nodes: readonly NodeInstance[];
  private readonly armNodes: readonly NodeInstance[];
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
    this.armNodes = this.nodes.filter((node) => node.armShape);
    this.steeringNodes = this.nodes.filter((node) => node.definition.steer);
  }

  /** The shape of the last arm that is on. */
  findArm(): ArmShape | undefined {
    const { armNodes, frame } = this;
    let shape: ArmShape | undefined;
    for (let index = 0; index < armNodes.length; index++) {
      const node = armNodes[index];
      node.isOn = node.compiled.when?.(frame) ?? true;
      if (node.isOn) shape = node.armShape;
    }
    return shape;
  }

  steer(): void {
    const { steeringNodes, frame } = this;
    for (let index = 0; index < steeringNodes.length; index++) {
      const node = steeringNodes[index];
      if (node.compiled.when?.(frame) === false) continue;
      node.resume(frame);
      node.definition.steer?.(frame.arm, node.fields, frame, node.state);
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
      if (when && !node.armShape) node.isOn = when(frame);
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
    for (let index = 0; index < this.nodes.length; index++) this.nodes[index].lastFrame = NEVER;
  }

  warp(delta: Vector3): void {
    for (const node of this.nodes) shiftWorldPoints(node.state, delta);
  }

  /** Takes over the state of the nodes that a reload has left in place. */
  inherit(old: NodeList): void {
    const byKey = new Map(old.nodes.map((node) => [node.key, node]));
    for (const node of this.nodes) {
      const before = byKey.get(node.key);
      if (before?.definition !== node.definition) continue;
      node.state = before.state;
      node.lastFrame = before.lastFrame;
    }
  }
}
