import type { Bone } from "@babylonjs/core/Bones/bone.js";
import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import { TargetCamera } from "@babylonjs/core/Cameras/targetCamera.js";
import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";
import type { PhysicsCharacterController } from "@babylonjs/core/Physics/v2/characterController.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import type { Target, TargetLens } from "../../../core/src/contracts/world.js";
import { verticalFovOf } from "../camera/cameraWriter.js";
import { aspectRatioOf, mainViewOf } from "../camera/view.js";
import { hasInternals } from "../support/internals.js";
import { Orientation } from "./orientation.js";
import { boundsOf, OwnBodies } from "./ownBodies.js";
import { type SmoothedScene, smoothing } from "./smoothing/link.js";

/** One of the game's bodies, or a camera collider, which has only a node. */
type Body = PhysicsBody | Pick<PhysicsBody, "transformNode">;

/** Counts one camera system's frames. */
export interface FrameCounter {
  readonly frame: number;
}

/** A target that lives in a scene, and may have physics bodies there. */
export abstract class SceneTarget implements Target {
  /** The node, bone or controller that is followed. */
  abstract readonly subject: object;
  /** The node whose meshes are this target's. */
  abstract readonly model: Node | undefined;
  abstract sample(position: Vector3, rotation: Quaternion): boolean;
  /** Whether a body is part of this target, and so must not block its camera. */
  abstract owns(body: Body): boolean;
  /** Whether another target with the same subject follows it in the same way. */
  abstract isSameAs(other: SceneTarget): boolean;
}

export class NodeTarget extends SceneTarget {
  readonly subject: Node;
  readonly model: Node;
  private readonly _localFront: Vector3;
  private readonly _localUp: Vector3;
  private readonly _orientation = new Orientation();
  private readonly _ownBodies: OwnBodies;

  constructor(node: Node, forward: Vector3, subject: Node = node) {
    super();
    this.subject = subject;
    this.model = node;
    this._ownBodies = new OwnBodies(node);
    this._localFront = forward;
    // A model that faces along Y was made with Z up.
    this._localUp = Math.abs(forward.y) > 0.999 ? Vector3.Forward() : Vector3.Up();
  }

  sample(position: Vector3, rotation: Quaternion): boolean {
    if (this.model.isDisposed() || this.subject.isDisposed()) return false;
    const smoother = (this.model.getScene() as SmoothedScene)[smoothing];
    // A game that updates the camera itself does so before smoothed nodes are shown.
    const isEarly = smoother?.show();
    const world = this._worldMatrix();
    world.getTranslationToRef(position);
    Vector3.TransformNormalToRef(this._localFront, world, this._orientation.front);
    Vector3.TransformNormalToRef(this._localUp, world, this._orientation.up);
    rotation.copyFrom(this._orientation.solve());
    if (isEarly) smoother?.hide();
    return true;
  }

  owns(body: Body): boolean {
    const { transformNode: node } = body;
    if (node === this.model || node.isDescendantOf(this.model)) return true;
    return "getMotionType" in body ? this._ownBodies.includes(body) : this._ownBodies.includesCollider(node);
  }

  isSameAs(other: SceneTarget): boolean {
    return other instanceof NodeTarget && other.model === this.model && other._localFront.equals(this._localFront);
  }

  /** Forced, as a cached matrix can be a frame old. A TransformNode passes that on to its parents; a camera does not. */
  protected _worldMatrix(): Matrix {
    if (!("scaling" in this.model)) this.model.parent?.computeWorldMatrix(true);
    return this.model.computeWorldMatrix(true);
  }
}

/** When each camera that is followed was last updated, and by which system. */
const updates = /* @__PURE__ */ new WeakMap<Camera, { drawing: number; by?: FrameCounter; frame: number }>();

export class CameraNodeTarget extends NodeTarget {
  readonly lens: TargetLens = { fov: 60, near: 0.1, far: 0, orthoHeight: 0 };

  constructor(
    camera: Camera,
    forward: Vector3,
    private readonly _counter: FrameCounter,
  ) {
    super(camera, forward);
  }

  override sample(position: Vector3, rotation: Quaternion): boolean {
    const { lens } = this;
    const camera = this.model as Camera;
    if (!camera.isDisposed() && !isUpdatedByBabylon(camera)) this._updateOnce(camera);
    if (!super.sample(position, rotation)) return false;
    lens.fov = verticalFovOf(camera, aspectRatioOf(camera));
    lens.near = camera.minZ;
    lens.far = camera.maxZ;
    lens.orthoHeight =
      camera.mode === TargetCamera.ORTHOGRAPHIC_CAMERA
        ? Math.abs((camera.orthoTop ?? 0) - (camera.orthoBottom ?? 0))
        : 0;
    return true;
  }

  /** A FollowCamera takes a step in each update, so two contexts or two systems must not both ask for one. */
  private _updateOnce(camera: Camera): void {
    const { _counter: counter } = this;
    const drawing = camera.getScene().getFrameId();
    let last = updates.get(camera);
    if (!last) updates.set(camera, (last = { drawing: -1, frame: -1 }));
    if (last.drawing === drawing && (last.by !== counter || last.frame === counter.frame)) return;
    last.drawing = drawing;
    last.by = counter;
    last.frame = counter.frame;
    camera.update();
  }
}

/** Babylon updates only the cameras that it draws, or all of them under a frame graph. */
function isUpdatedByBabylon(camera: Camera): boolean {
  const { activeCamera, activeCameras, frameGraph } = camera.getScene();
  const isActive = activeCameras?.length ? activeCameras.includes(camera) : activeCamera === camera;
  return isActive || !!frameGraph || !!mainViewOf(camera)?.camera;
}

export class BoneTarget extends NodeTarget {
  private readonly _bone: Bone;
  private readonly _world = new Matrix();

  constructor(bone: Bone, mesh: Node, forward: Vector3) {
    super(mesh, forward, bone);
    this._bone = bone;
  }

  protected override _worldMatrix(): Matrix {
    // Babylon would only do this while drawing. It also reads the nodes that glTF bones are linked to.
    this._bone.getSkeleton().prepare(true);
    return this._bone.getFinalMatrix().multiplyToRef(super._worldMatrix(), this._world);
  }
}

export class ControllerTarget extends SceneTarget {
  readonly subject: PhysicsCharacterController;
  readonly model: Node | undefined;
  private readonly _facing: NodeTarget | Vector3 | Quaternion | undefined;
  private readonly _body: PhysicsBody | undefined;
  private readonly _orientation = new Orientation();
  private readonly _rotation = new Quaternion();

  constructor(controller: PhysicsCharacterController, facing: NodeTarget | Vector3 | Quaternion | undefined) {
    super();
    this.subject = controller;
    this._facing = facing;
    this.model = facing instanceof NodeTarget ? facing.model : undefined;
    // The body is private. Its shape would not tell it apart, as controllers may share one.
    this._body = (controller as unknown as { _body?: PhysicsBody })._body;
    hasInternals("Knowing a character controller's body", { "PhysicsCharacterController._body": this._body });
  }

  sample(position: Vector3, rotation: Quaternion): boolean {
    if (this._body?.isDisposed) return false;
    const { subject: controller, _facing: facing } = this;

    if (facing instanceof NodeTarget) {
      facing.sample(position, this._rotation);
    } else if (facing instanceof Quaternion) {
      this._rotation.copyFrom(facing).normalize();
    } else if (facing) {
      this._orientation.front.copyFrom(facing);
      this._orientation.up.copyFrom(controller.up);
      this._rotation.copyFrom(this._orientation.solve());
    }
    rotation.copyFrom(this._rotation);
    // Older versions of Babylon have no `footOffset`.
    const footOffset = (controller.footOffset as number | undefined) ?? -boundsOf(controller.shape).minimum.y;
    controller.up.scaleToRef(-footOffset, position).addInPlace(controller.getPosition());
    (this.model?.getScene() as SmoothedScene | undefined)?.[smoothing]?.shift(position, this);
    return true;
  }

  owns(body: Body): boolean {
    return body === this._body || (this._facing instanceof NodeTarget && this._facing.owns(body));
  }

  isSameAs(other: SceneTarget): boolean {
    if (!(other instanceof ControllerTarget)) return false;
    const facing = this._facing;
    return facing instanceof NodeTarget && other._facing instanceof NodeTarget
      ? facing.isSameAs(other._facing)
      : facing === other._facing;
  }
}
