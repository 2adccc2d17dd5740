import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import type { Node } from "@babylonjs/core/node.js";
import { FaultLatch } from "../../../../core/src/support/faultLatch.js";
import type { ObstacleOptions } from "../../obstacles/options.js";
import { worldMatrixOf } from "../../support/meshes.js";
import type { ColliderBody, ColliderWorlds } from "./colliderWorlds.js";
import { createModelShape, type ModelShape } from "./modelShapes.js";
import type { Handle, Havok } from "./plugin.js";
import { RigidFrame } from "./rigidFrame.js";

const frame = /* @__PURE__ */ new RigidFrame();

/**
 * Renews a world matrix that Babylon has cached for the frame. `computeWorldMatrix(true)` would also renew the
 * ancestors', which puts every other mesh of the level out of date.
 */
export function renewWorldMatrix(node: Node): void {
  if (node.parent) renewWorldMatrix(node.parent);
  if (!node["_isDirty"] && node.isSynchronized()) return;
  node._currentRenderId = -1;
  node.computeWorldMatrix();
}

/** A node under a `collider`, or one of its thin instances, as it was last seen. */
export class ColliderPiece {
  readonly world: Matrix = new Matrix();
  readonly toFrame: Matrix = new Matrix();
  /** A sphere round it, in the scene. */
  readonly center: Vector3 = new Vector3();
  radius = 0;
  /** Its geometry's stamp, 0 if it adds nothing to a shape, or -1 before it is first seen. */
  stamp = -1;
  /** The pieces that its shape is made of, itself first. None means that the shape must be made anew. */
  parts: ColliderPiece[] | undefined;
  readonly thinPieces: ColliderPiece[] = [];
  thinData: unknown;
  /** Where it is in the list of all pieces, or -1 once it is dropped. */
  slot = -1;
  /** For how many more frames it is looked at in each one. */
  watchedFor = 0;
  isQueued = false;
  private _body: ColliderBody | undefined;
  private readonly _fault = new FaultLatch();

  constructor(
    readonly node: TransformNode,
    readonly thinIndex: number,
    readonly owner: Node,
    readonly kind: NonNullable<ObstacleOptions["collider"]>,
  ) {}

  /** Whether it is a part of the one box or hull round its owner's family. */
  get isInFamilyShape(): boolean {
    return this.thinIndex < 0 && (this.kind === "box" || this.kind === "hull");
  }

  /** Puts the body where the node is. The shape is made anew only if it has new parts, or they no longer fit it. */
  fit(havok: Havok, worlds: ColliderWorlds, newParts: ColliderPiece[] | undefined): void {
    const parts = (this.parts = newParts ?? this.parts ?? []);
    let fits = !newParts;
    frame.set(this.world);
    for (let index = 0; fits && typeof this.kind === "string" && index < parts.length; index++) {
      fits = frame.isSame(parts[index]._localMatrix(), parts[index].toFrame);
    }
    try {
      if (!fits) this._reshape(havok, worlds, parts);
      if (!this._body) return;
      const { center, radius } = this._body.form;
      center.applyRotationQuaternionToRef(frame.rotation, this.center).addInPlace(frame.position);
      if (radius < Infinity) this.radius = radius;
      worlds.place(this._body, this.center, frame.rotation);
    } catch (error) {
      this.release(worlds);
      this.parts = undefined;
      const cause = (error as Error).message;
      if (this._fault.fail())
        Logger.Warn(`Gameplay cameras: the collider of "${this.node.name}" is left out. ${cause}`);
    }
  }

  release(worlds: ColliderWorlds): void {
    if (this._body) worlds.remove(this._body);
    this._body = undefined;
  }

  private _localMatrix(): Matrix {
    renewWorldMatrix(this.node);
    return frame.localOf(worldMatrixOf(this.node, this.thinIndex));
  }

  private _reshape(havok: Havok, worlds: ColliderWorlds, parts: ColliderPiece[]): void {
    const { kind } = this;
    let shape: ModelShape | undefined;
    if (typeof kind === "string") {
      for (const part of parts) part.toFrame.copyFrom(part._localMatrix());
      // Copies of one geometry and scale share a shape.
      const key = parts.map(({ stamp, toFrame }) => [stamp, Array.from(toFrame.m, (part) => Math.round(part * 1e5))]);
      const drawn = parts.filter(({ stamp }) => stamp);
      shape = worlds.share(kind + key.join(), () => createModelShape(havok, kind, this.toFrame, drawn));
    } else if (this.thinIndex >= 0 || (this.node === this.owner && this.thinPieces.length === 0)) {
      if (!kind._pluginData) throw new Error("Its shape is disposed.");
      shape = { handle: kind._pluginData as Handle, center: new Vector3(), radius: Infinity };
    }
    const body = shape && worlds.add(this.node, shape);
    this.release(worlds);
    this._body = body;
  }
}
