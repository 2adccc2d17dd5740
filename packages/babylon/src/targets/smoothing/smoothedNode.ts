import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";
import { PositionStride, RotationStride } from "./strides.js";

/** A game's own fixed-step loop. It is read in each frame, so keep it up to date. */
export interface StepClock {
  /** How many steps it has taken. */
  readonly steps: number;
  /** The time that is left over after them, as a share of a step: from 0 to 1. */
  readonly progress: number;
}

/** Babylon's private members. The public way to the children makes an array. */
export interface NodeInternals {
  _currentRenderId: number;
  _children: Node[] | null;
}

const rotation = /* @__PURE__ */ new Quaternion();

/** Moves a node to a place between its last two steps for as long as it is drawn, and puts it back to the bit. */
export class SmoothedNode {
  /** How far it is drawn from where it is, in its parent's axes. */
  readonly offset: Vector3 = new Vector3();
  /** How many calls have asked for it. */
  users = 0;
  private readonly _travel = new PositionStride();
  private readonly _turn = new RotationStride();
  private readonly _simulated = { position: new Vector3(), angles: new Vector3(), rotation: new Quaternion() };
  private readonly _drawn = { position: new Vector3(), angles: new Vector3(), rotation: new Quaternion() };
  private _parent: Node | null;
  private _stepsSeen: number;
  private _isMoved = false;

  constructor(
    readonly node: TransformNode,
    readonly clock: StepClock | undefined,
    sceneClock: StepClock,
  ) {
    this._parent = node.parent;
    this._stepsSeen = (clock ?? sceneClock).steps;
    // Until a frame with no step tells otherwise, a turn that is made outside Babylon's steps is the game's.
    this._turn.freeFrames = clock ? 0 : 1;
    this.beginStep();
  }

  beginStep(): void {
    this._travel.skipTo(this.node.position);
    this._turn.skipTo(this._readRotation());
  }

  endStep(): void {
    this._checkParent();
    this._travel.endStep(this.node.position);
    this._turn.endStep(this._readRotation());
  }

  show({ steps, progress }: StepClock): void {
    const { node, _simulated: simulated, _drawn: drawn, _turn: turn } = this;
    const newSteps = Math.max(steps - this._stepsSeen, 0);
    const mayBeCopy = !!this.clock || !node.physicsBody;
    this._stepsSeen = steps;
    this._checkParent();
    this._travel.endFrame(node.position, newSteps, mayBeCopy);
    turn.endFrame(this._readRotation(), newSteps, mayBeCopy);

    const share = 1 - Math.min(Math.max(progress, 0), 1);
    this._travel.rewind(this.offset.setAll(0), share);
    this._isMoved = share > 0 && (turn.isTurning || this.offset.lengthSquared() > 0);
    if (!this._isMoved) return;
    simulated.position.copyFrom(node.position);
    simulated.angles.copyFrom(node.rotation);
    simulated.rotation.copyFrom(rotation);
    node.position.addInPlace(this.offset);
    if (turn.isTurning) {
      turn.rewind(rotation, share);
      if (node.rotationQuaternion) node.rotationQuaternion.copyFrom(rotation);
      else rotation.toEulerAnglesToRef(node.rotation);
    }
    drawn.position.copyFrom(node.position);
    drawn.angles.copyFrom(node.rotation);
    drawn.rotation.copyFrom(rotation);
    refresh(node);
  }

  /** What the game has written meanwhile stays. */
  hide(): void {
    if (!this._isMoved) return;
    const { node, _simulated: simulated, _drawn: drawn } = this;
    this._isMoved = false;
    restore(node.position, drawn.position, simulated.position);
    restore(node.rotation, drawn.angles, simulated.angles);
    if (node.rotationQuaternion?.equals(drawn.rotation)) node.rotationQuaternion.copyFrom(simulated.rotation);
    if (!node.isDisposed()) refresh(node);
  }

  /** A new parent means new axes, in which the last step is not known. */
  private _checkParent(): void {
    if (this.node.parent === this._parent) return;
    this._parent = this.node.parent;
    this._travel.clear();
    this._turn.clear();
    this.beginStep();
  }

  private _readRotation(): Quaternion {
    const { rotationQuaternion, rotation: angles } = this.node;
    return rotationQuaternion
      ? rotation.copyFrom(rotationQuaternion)
      : Quaternion.FromEulerVectorToRef(angles, rotation);
  }
}

function restore(value: Vector3, drawn: Vector3, simulated: Vector3): void {
  if (value.x === drawn.x) value.x = simulated.x;
  if (value.y === drawn.y) value.y = simulated.y;
  if (value.z === drawn.z) value.z = simulated.z;
}

/**
 * Brings world matrices up to date. Babylon works a matrix out once for each render id, so forcing it would hide the
 * game's next move from `absolutePosition`, which Havok reads. The id is therefore left as it was.
 */
function refresh(node: Node): void {
  const internals = node as unknown as NodeInternals;
  const { _currentRenderId: renderId, _children: children } = internals;
  internals._currentRenderId = -1;
  node.computeWorldMatrix();
  if (children) for (let index = 0; index < children.length; index++) refresh(children[index]);
  internals._currentRenderId = renderId;
}
