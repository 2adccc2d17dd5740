import type { Bone } from "@babylonjs/core/Bones/bone.js";
import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Node } from "@babylonjs/core/node.js";
import type { PhysicsCharacterController } from "@babylonjs/core/Physics/v2/characterController.js";
import type { Target } from "../../../core/src/contracts/world.js";
import { refuseSecondCopy } from "../support/secondCopy.js";
import {
  BoneTarget,
  CameraNodeTarget,
  ControllerTarget,
  type FrameCounter,
  NodeTarget,
  type SceneTarget,
} from "./sceneTarget.js";

/**
 * What a camera can follow. `forward` is the local axis that is the front, +Z by default; a Camera's front is its view.
 * A character controller is measured at its foot, and faces as `facing` does: a node, or a direction or rotation that
 * you keep up to date. A Vector3 is read anew each frame.
 */
export type CameraTarget =
  | Node
  | { node: Node; forward?: Vector3 }
  | { bone: Bone; mesh: TransformNode; forward?: Vector3 }
  | { controller: PhysicsCharacterController; facing?: Node | Vector3 | Quaternion }
  | Vector3
  | Target;

/** Turns things in a scene into targets. The same thing gives the same target, which is how core recognises it. */
export class SceneTargets implements FrameCounter {
  frame = 0;
  private readonly _known = new WeakMap<object, SceneTarget[]>();

  beginFrame(): void {
    this.frame++;
  }

  /** Null for what needs no scene: a Vector3, or a `Target` of the user's. */
  resolve(source: CameraTarget): Target | null {
    if (source instanceof Vector3 || typeof (source as Partial<Target> | null)?.sample === "function") return null;

    const parts = source instanceof Node ? [] : [source, ...Object.values(source ?? {})];
    for (const part of parts) refuseSecondCopy("Camera target", part);
    const target = createTarget(source, this);
    const known = this._known.get(target.subject) ?? [];
    const same = known.find((other) => other.isSameAs(target));
    if (!same) this._known.set(target.subject, [...known, target]);
    return same ?? target;
  }
}

function createTarget(source: CameraTarget, counter: FrameCounter): SceneTarget {
  if (source instanceof Node) return createNodeTarget(source, counter);
  if (typeof source === "object" && source !== null) {
    if ("node" in source) return createNodeTarget(source.node, counter, source.forward);
    if ("bone" in source) {
      if (!isBone(source.bone) || !(source.mesh instanceof Node)) refuse("{ bone, mesh } needs a Bone and its mesh");
      return new BoneTarget(source.bone, source.mesh, checkForward(source.forward));
    }
    if ("controller" in source) {
      const { controller, facing } = source;
      if (typeof controller?.getPosition !== "function") refuse("controller must be a PhysicsCharacterController");
      if (facing instanceof Node) return new ControllerTarget(controller, createNodeTarget(facing, counter));
      if (facing === undefined || facing instanceof Vector3 || facing instanceof Quaternion) {
        return new ControllerTarget(controller, facing);
      }
      refuse("facing must be a node, a Vector3 or a Quaternion");
    }
  }
  refuse("expected a node, { node, forward }, { bone, mesh }, { controller, facing }, a Vector3 or a Target");
}

function createNodeTarget(node: Node, counter: FrameCounter, forward?: Vector3): NodeTarget {
  if (!(node instanceof Node)) refuse(`node must be a Babylon node, not ${node === null ? "null" : typeof node}`);
  if (isBone(node)) refuse(`bone "${node.name}" needs its mesh: pass { bone, mesh }`);
  const looksAlongMinusZ = isCamera(node) && node.getScene().useRightHandedSystem;
  const front = checkForward(forward ?? Vector3.Forward(looksAlongMinusZ));
  return isCamera(node) ? new CameraNodeTarget(node, front, counter) : new NodeTarget(node, front);
}

function checkForward(forward: Vector3 = Vector3.Forward()): Vector3 {
  const length = forward instanceof Vector3 ? forward.length() : NaN;
  if (!(length > 0 && length < Infinity)) refuse("forward must be a finite Vector3 that is not zero");
  return forward.normalizeToNew();
}

// Not `instanceof`, which would put Bone in every user's bundle.
function isBone(node: Node): boolean {
  return node instanceof Node && "getSkeleton" in node;
}

// Not `instanceof`, as importing Camera's module would put its parser in every user's bundle.
function isCamera(node: Node): node is Camera {
  return "fovMode" in node;
}

function refuse(reason: string): never {
  throw new TypeError(`Camera target: ${reason}.`);
}
