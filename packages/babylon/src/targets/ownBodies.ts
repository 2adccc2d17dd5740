import type { BoundingBox } from "@babylonjs/core/Culling/boundingBox.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import type { PhysicsShape } from "@babylonjs/core/Physics/v2/physicsShape.js";
import { unrotateToRef } from "../../../core/src/maths/space.js";

// Babylon's numbers for these: importing its enums would bring in its physics.
const STATIC = 0;
const BOX = 3;

/** A body fits a model if it is at most this many times as wide and as high, or else no larger than a person's. */
const LOOSEST_FIT = 1.3;
const PERSON = { width: 1.5, height: 2.3 };
/** How far below its body a model's feet may be: a character controller hovers. */
const HOVER = 0.25;
/** A model this near to the top of a body stands on it. */
const SOLE = 0.05;
/** How far outside its body a model may stray once that is known, as one does that follows it smoothly. */
const STRAY = 0.6;
/** A model is measured again after this many uses, as its meshes may load late. */
const MEASURED_EVERY = 300;
const RAGDOLL_SUFFIX = "_transform";
/** How far a ragdoll's part may be from its bone. */
const RAGDOLL_REACH = 0.5;

const bounds = /* @__PURE__ */ new WeakMap<PhysicsShape, BoundingBox>();
const local = /* @__PURE__ */ new Vector3();
const bonePlace = /* @__PURE__ */ new Vector3();

/** A shape's box in its own space. Asking Havok makes objects, so the answer is kept. */
export function boundsOf(shape: PhysicsShape): BoundingBox {
  let box = bounds.get(shape);
  if (!box) bounds.set(shape, (box = shape.getBoundingBox()));
  return box;
}

/**
 * Finds the bodies that move a model without being its own or its descendants': a capsule that it is parented under,
 * a character controller or a capsule that the game copies its place from, and a ragdoll.
 */
export class OwnBodies {
  private _mover: PhysicsBody | undefined;
  private readonly _size = { ...PERSON };
  private _skinned: AbstractMesh[] = [];
  private _usesLeft = 0;

  constructor(private readonly _model: Node) {}

  includes(body: PhysicsBody): boolean {
    // What hangs on the capsule, such as a shield, is the hero's too.
    for (let node: Node | null = body.transformNode; node; node = node.parent) {
      const outer = (node as TransformNode).physicsBody;
      if (outer && this._model.isDescendantOf(node)) return this._isCarriedBy(outer);
    }
    return this._isMovedBy(body) || this._isRagdollPart(body.transformNode);
  }

  /** A camera collider on the unseen box or capsule that `moveWithCollisions` moves the model by. */
  includesCollider(node: TransformNode): boolean {
    const box = (node as AbstractMesh).getBoundingInfo?.().boundingBox;
    if (!box || (node as AbstractMesh).hasThinInstances) return false;
    this._model.getWorldMatrix().getTranslationToRef(local);
    const isNear = this._model.isDescendantOf(node) || isWithin(local, box.minimumWorld, box.maximumWorld, 0, HOVER);
    return isNear && this._isSmall(box.extendSizeWorld);
  }

  /** A ship that the model stands in is larger than the model, and hollow. */
  private _isCarriedBy(ancestor: PhysicsBody): boolean {
    return this._fits(ancestor) || (ancestor.shape?.type === BOX && this._holdsOrigin(ancestor, 0, SOLE));
  }

  /** Other people's bodies come close, but the model is not inside them. */
  private _isMovedBy(body: PhysicsBody): boolean {
    if (body === this._mover) {
      if (this._holdsOrigin(body, STRAY, HOVER + STRAY)) return true;
      this._mover = undefined;
    }
    if (!this._holdsOrigin(body, 0, HOVER) || !this._fits(body) || body.getMotionType() === STATIC) return false;
    this._mover = body;
    return true;
  }

  /** Babylon's `Ragdoll` makes a node for each part, with no parent, and names it after its bone. */
  private _isRagdollPart(part: TransformNode): boolean {
    if (!part.name?.endsWith(RAGDOLL_SUFFIX)) return false;
    this._measure();
    return this._skinned.some((mesh) => {
      const bone = mesh.skeleton?.bones.find(({ name }) => name + RAGDOLL_SUFFIX === part.name);
      bone?.getAbsolutePositionToRef(mesh, bonePlace);
      return !!bone && Vector3.Distance(bonePlace, part.absolutePosition) < RAGDOLL_REACH;
    });
  }

  private _fits({ shape }: PhysicsBody): boolean {
    return !!shape && this._isSmall(boundsOf(shape).extendSize);
  }

  /** Takes half of a box's size. */
  private _isSmall({ x, y, z }: Vector3): boolean {
    this._measure();
    return 2 * Math.max(x, z) <= this._size.width && 2 * y <= this._size.height;
  }

  private _holdsOrigin({ shape, transformNode: node }: PhysicsBody, beside: number, below: number): boolean {
    if (!shape) return false;
    const { minimum: min, maximum: max } = boundsOf(shape);
    this._model.getWorldMatrix().getTranslationToRef(local);
    // Havok's shapes are not scaled with their nodes.
    local.subtractInPlace(node.parent ? node.getAbsolutePosition() : node.position);
    const rotation = node.parent ? node.absoluteRotationQuaternion : node.rotationQuaternion;
    return isWithin(rotation ? unrotateToRef(local, rotation, local) : local, min, max, beside, below);
  }

  private _measure(): void {
    if (this._usesLeft-- > 0) return;
    this._usesLeft = MEASURED_EVERY;
    const model = this._model;
    const { min, max } = model.getHierarchyBoundingVectors();
    this._size.width = Math.max(LOOSEST_FIT * Math.max(max.x - min.x, max.z - min.z), PERSON.width);
    this._size.height = Math.max(LOOSEST_FIT * (max.y - min.y), PERSON.height);
    this._skinned = [model as AbstractMesh, ...model.getChildMeshes()].filter((mesh) => mesh.skeleton);
  }
}

function isWithin({ x, y, z }: Vector3, min: Vector3, max: Vector3, beside: number, below: number): boolean {
  const isWithinSides = x > min.x - beside && x < max.x + beside && z > min.z - beside && z < max.z + beside;
  return isWithinSides && y > min.y - below && y < max.y - SOLE;
}
