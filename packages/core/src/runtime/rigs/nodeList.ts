import type { CompiledNode } from "../../asset/definition.js";
import type { ArmShape } from "../../contracts/arm.js";
import type { NodeDefinition } from "../../contracts/defineNode.js";
import type { SubRig } from "../../contracts/field.js";
import type { Pose } from "../../contracts/pose.js";
import { type Move, moveState } from "../../maths/move.js";
import type { StoredNames } from "../../support/stored.js";
import type { RigScope } from "./rigScope.js";

const NEVER = -1;

export const storedNodeInstance: StoredNames = {
  subRigs: "SubRigs",
  state: "State",
  isOn: "IsOn",
  lastFrame: "LastFrame",
  definition: null,
  fields: null,
  armShape: null,
  isEarly: null,
  output: null,
  compiled: null,
  key: null,
};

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
    scope: RigScope,
  ) {
    this.definition = compiled.definition;
    const outer = scope.boundRigs;
    this.subRigs = scope.boundRigs = [];
    this.fields = compiled.bind(scope) as never;
    scope.boundRigs = outer;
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
  resume(scope: RigScope): void {
    const { frameId } = scope.frame;
    if (this.lastFrame < frameId - 1) this.state = this.definition.start?.(scope.pose, this.fields, scope);
    this.lastFrame = frameId;
  }
}

export const storedNodeList: StoredNames = {
  weight: "Weight",
  nodes: "Nodes",
  shape: null,
  armNodes: null,
  steeringNodes: null,
  scope: null,
};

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
    private readonly scope: RigScope,
  ) {
    const counts = new Map<string, number>();
    this.nodes = compiled.map((node) => {
      const { type } = node.definition;
      if (node.id === undefined) counts.set(type, (counts.get(type) ?? 0) + 1);
      return new NodeInstance(node, node.id === undefined ? `${type} ${counts.get(type)}` : `#${node.id}`, scope);
    });
    this.armNodes = this.nodes.filter((node) => node.isEarly);
    this.steeringNodes = this.nodes.filter((node) => node.definition.steer || node.subRigs.length > 0);
  }

  /** The shape of the last arm that is on. */
  findArm(): ArmShape | undefined {
    const { armNodes, scope } = this;
    let shape: ArmShape | undefined;
    for (let index = 0; index < armNodes.length; index++) {
      const node = armNodes[index];
      node.isOn = node.compiled.when?.(scope) ?? true;
      if (!node.isOn) continue;
      for (let at = 0; at < node.subRigs.length; at++) node.subRigs[at].findArm();
      const first = node.heaviest();
      const second = first?.shape && node.heaviest(first);
      shape = node.armShape ?? first?.shape ?? shape;
      if (first?.shape && second?.shape && second.weight > 0) {
        scope.arm.mixWith(first.shape, second.shape, second.weight / (first.weight + second.weight));
      }
    }
    return (this.shape = shape);
  }

  steer(): void {
    const { steeringNodes, scope } = this;
    for (let index = 0; index < steeringNodes.length; index++) {
      const node = steeringNodes[index];
      if (node.compiled.when?.(scope) === false) continue;
      node.heaviest()?.steer();
      if (!node.definition.steer) continue;
      node.resume(scope);
      node.definition.steer(scope.arm, node.fields, scope, node.state);
    }
  }

  run(pose: Pose): void {
    const { scope } = this;
    const outer = scope.pose;
    scope.pose = pose;
    try {
      this.update();
    } finally {
      scope.pose = outer;
    }
  }

  /** Runs the nodes on the frame's pose. Throws if one of them fails. */
  update(): void {
    const { nodes, scope } = this;
    const { pose } = scope;
    const { position, rotation } = pose;
    for (let index = 0; index < nodes.length; index++) {
      const node = nodes[index];
      const { when } = node.compiled;
      if (when && !node.isEarly) node.isOn = when(scope);
      if (!node.isOn) continue;
      node.resume(scope);
      node.definition.update?.(pose, node.fields, scope, node.state);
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

  move(move: Move): void {
    for (const node of this.nodes) {
      moveState(node.state, move);
      for (const rig of node.subRigs) rig.move(move);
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
