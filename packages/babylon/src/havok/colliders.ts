import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";
import { Cleanup } from "../cleanup.js";
import { familyOf, isDrawn, syncWorldMatrix, thinCountOf, worldMatrixOf } from "../meshes.js";
import type { Obstacles } from "../obstacles/obstacles.js";
import { createModelShape, type ModelPart } from "./modelShapes.js";
import type { Handle, Havok, Placement, WorldRegion } from "./plugin.js";

/** Havok's numbers are 32-bit, so colliders that are this far apart go in different worlds. */
export const COLLIDER_REGION = 8192;
/** How many colliders that have never moved are looked at in a frame. The rest are noticed when Babylon draws them. */
const POLLED = 32;

/** A body in a private world. It stands for a node, or for one of its thin instances. */
export interface ColliderBody {
  readonly transformNode: TransformNode;
  readonly thinIndex: number;
  readonly handle: Handle;
  readonly region: WorldRegion;
  readonly scale: Vector3;
}

interface Collider {
  readonly owner: TransformNode;
  readonly bodies: ColliderBody[];
  readonly cleanup: Cleanup;
  readonly matrix: Matrix;
}

const position = /* @__PURE__ */ new Vector3();
const rotation = /* @__PURE__ */ new Quaternion();
const scale = /* @__PURE__ */ new Vector3();

/** The `collider` option. Its bodies are in Havok worlds of their own, which the game's simulation never sees. */
export class Colliders {
  readonly regions: WorldRegion[] = [];
  readonly bodies: Map<bigint, ColliderBody> = new Map();
  private readonly _byOwner = new Map<Node, Collider>();
  private readonly _stale = new Set<Node>();
  private readonly _cleanup = new Cleanup();
  private readonly _placement: Placement = [
    [0, 0, 0],
    [0, 0, 0, 1],
  ];
  private _all: Collider[] = [];
  private _movers: Collider[] = [];
  private _nextPolled = 0;
  private _needsStep = false;

  constructor(
    private readonly _havok: Havok,
    private readonly _obstacles: Obstacles,
  ) {
    const notice = (node: Node): void => {
      // Both the collider that the node is now part of, and the one that it may have left.
      for (const part of [node, node.parent]) {
        const owner = part && (this._byOwner.has(part) ? part : _obstacles._ownerOf(part, "collider"));
        if (owner) this._stale.add(owner);
      }
    };
    for (const node of _obstacles._marks.keys()) {
      for (const part of [node, ...((node as { instances?: Node[] }).instances ?? [])]) notice(part);
    }
    this._cleanup.observe(_obstacles._onChanged, notice);
    this._cleanup.observe(_obstacles._onFound, (node) => isDrawn(node) && notice(node));
  }

  update(): void {
    const all = this._all;
    for (let count = Math.min(all.length, POLLED); count > 0; count--) {
      this._follow(all[(this._nextPolled = (this._nextPolled + 1) % all.length)]);
    }
    for (let index = 0; index < this._movers.length; index++) this._follow(this._movers[index]);
    if (this._stale.size > 0) this._rebuild();
    // Queries see a moved body only after a step.
    for (let index = 0; this._needsStep && index < this.regions.length; index++) {
      this._havok.HP_World_Step(this.regions[index].world, 1 / 60);
    }
    this._needsStep = false;
  }

  dispose(): void {
    this._cleanup.run();
    for (const { cleanup } of this._all) cleanup.run();
    for (const { world } of this.regions) this._havok.HP_World_Release(world);
  }

  private _rebuild(): void {
    for (const owner of this._stale) {
      this._byOwner.get(owner)?.cleanup.run();
      this._byOwner.delete(owner);
      const isOwner = !owner.isDisposed() && this._obstacles._ownerOf(owner, "collider") === owner;
      if (isOwner) this._byOwner.set(owner, this._build(owner as TransformNode));
    }
    this._stale.clear();
    this._all = [...this._byOwner.values()];
    this._movers = this._movers.filter(({ cleanup }) => !cleanup.hasRun);
    this._needsStep = true;
  }

  private _build(owner: TransformNode): Collider {
    const { _havok: havok, _obstacles: obstacles } = this;
    const kind = obstacles._get(owner, "collider");
    const meshes = familyOf(owner).filter(
      (node): node is AbstractMesh => isDrawn(node) && obstacles._ownerOf(node, "collider") === owner,
    );
    for (const mesh of meshes) mesh.computeWorldMatrix(true);
    const cleanup = new Cleanup();
    const collider: Collider = { owner, bodies: [], cleanup, matrix: owner.computeWorldMatrix(true).clone() };

    // Thin instances of one mesh and scale share a shape.
    const shapes = new Map<string, Handle | undefined>();
    const add = (node: TransformNode, thinIndex: number, sources: AbstractMesh[]): void => {
      worldMatrixOf(node, thinIndex).decompose(scale, rotation, position);
      const key = `${node.uniqueId} ${scale.asArray().map((part) => part.toFixed(3))}`;
      if (typeof kind === "string" && !shapes.has(key)) {
        const toShape = Matrix.Compose(Vector3.One(), rotation, position).invert();
        const parts = sources.map((mesh): ModelPart => [mesh, worldMatrixOf(mesh, thinIndex).multiply(toShape)]);
        const made = createModelShape(havok, kind, parts);
        if (made) cleanup.add(() => havok.HP_Shape_Release(made));
        shapes.set(key, made);
      }
      const shape = typeof kind === "string" ? shapes.get(key) : (kind?._pluginData as Handle | undefined);
      if (shape) this._addBody(collider, node, thinIndex, shape);
    };
    const plain = meshes.filter((mesh) => thinCountOf(mesh) === 0);
    if (thinCountOf(owner) === 0) add(owner, -1, plain);
    for (const mesh of meshes) {
      for (let index = 0; index < thinCountOf(mesh); index++) add(mesh, index, [mesh]);
      cleanup.observe(mesh.onDisposeObservable, () => this._stale.add(owner));
    }
    cleanup.observe(owner.onAfterWorldMatrixUpdateObservable, () => {
      if (!owner.worldMatrixFromCache.equals(collider.matrix) && !this._movers.includes(collider)) {
        this._movers.push(collider);
      }
    });
    return collider;
  }

  /** Puts a body where `position`, `rotation` and `scale` say. */
  private _addBody(
    { bodies, cleanup }: Collider,
    transformNode: TransformNode,
    thinIndex: number,
    shape: Handle,
  ): void {
    const havok = this._havok;
    const origin = Vector3.FromArray(
      position.asArray().map((part) => Math.round(part / COLLIDER_REGION) * COLLIDER_REGION),
    );
    let region = this.regions.find(({ floatingOrigin }) => floatingOrigin.equals(origin));
    if (!region) this.regions.push((region = { world: havok.HP_World_Create()[1], floatingOrigin: origin }));

    const [, handle] = havok.HP_Body_Create();
    const body = { transformNode, thinIndex, handle, region, scale: scale.clone() };
    havok.HP_Body_SetShape(handle, shape);
    this._place(body);
    havok.HP_World_AddBody(region.world, handle, false);
    bodies.push(body);
    this.bodies.set(handle[0], body);
    cleanup.add(() => {
      this.bodies.delete(handle[0]);
      havok.HP_World_RemoveBody(body.region.world, handle);
      havok.HP_Body_Release(handle);
    });
  }

  private _follow({ owner, bodies, matrix }: Collider): void {
    syncWorldMatrix(owner);
    if (owner.worldMatrixFromCache.equals(matrix)) return;
    matrix.copyFrom(owner.worldMatrixFromCache);
    for (let index = 0; index < bodies.length; index++) {
      const body = bodies[index];
      syncWorldMatrix(body.transformNode);
      worldMatrixOf(body.transformNode, body.thinIndex).decompose(scale, rotation, position);
      const hasLeft = Vector3.Distance(position, body.region.floatingOrigin) > COLLIDER_REGION;
      if (hasLeft || !scale.equalsWithEpsilon(body.scale, 1e-3)) this._stale.add(owner);
      else this._place(body);
    }
    this._needsStep = true;
  }

  private _place({ handle, region }: ColliderBody): void {
    position.subtractInPlace(region.floatingOrigin).toArray(this._placement[0]);
    rotation.toArray(this._placement[1]);
    this._havok.HP_Body_SetQTransform(handle, this._placement);
  }
}
