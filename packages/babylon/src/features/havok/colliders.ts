import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Obstacles } from "../../obstacles/obstacles.js";
import { Cleanup } from "../../support/cleanup.js";
import { hasInternals } from "../../support/internals.js";
import { familyOf, thinCountOf, worldMatrixOf } from "../../support/meshes.js";
import { ColliderPiece, renewWorldMatrix } from "./colliderPiece.js";
import { ColliderWorlds } from "./colliderWorlds.js";
import { GeometryStamps } from "./geometryStamps.js";
import type { Havok } from "./plugin.js";

/** Up to this many pieces are all looked at in each frame. Of more, a few are, in turn. */
const FEW = 32;
const POLLED = 8;
/** How many have their distance from the camera measured in a frame, in turn. */
const MEASURED = 128;
/** Pieces this near to the camera are looked at in every frame, and so are those that have just changed. */
const NEAR = 6;
const LINGER_FRAMES = 30;

/**
 * The `collider` option: keeps a body for each piece of the marked models. Babylon tells of a move only as it draws,
 * which is after the camera's update, and of thin instances not at all, so the pieces that matter most are watched.
 */
export class Colliders extends ColliderWorlds {
  /** Where the camera last asked. */
  readonly focus: Vector3 = new Vector3();
  private readonly _byNode = new Map<Node, ColliderPiece>();
  private readonly _all: ColliderPiece[] = [];
  private readonly _watched: ColliderPiece[] = [];
  private readonly _unfitted: ColliderPiece[] = [];
  private readonly _stale = new Set<Node>();
  private readonly _stamps = new GeometryStamps((node) => this._notice(node));
  private readonly _cleanup = new Cleanup();
  private _watchedCount = 0;
  private _nextPolled = 0;
  private _nextMeasured = 0;
  private _isSupported: boolean | undefined;

  constructor(
    havok: Havok,
    private readonly _obstacles: Obstacles,
  ) {
    super(havok);
    const { _cleanup: cleanup } = this;
    const { parents, onLeft, onMoved } = _obstacles._nodes;
    for (const node of parents.keys()) this._notice(node);
    cleanup.observe(_obstacles._onChanged, (root) => familyOf(root).forEach((node) => this._notice(node)));
    cleanup.observe(_obstacles._onFound, (node) => this._notice(node));
    cleanup.observe(onLeft, (node) => this._notice(node));
    cleanup.observe(onMoved, (node) => {
      const piece = this._byNode.get(node);
      if (piece && !node.worldMatrixFromCache.equals(piece.world)) this._watch(piece, 1);
    });
  }

  update(): void {
    const { _all: all, _watched: watched, _stale: stale } = this;
    for (let count = Math.min(all.length, MEASURED); count > 0; count--) {
      this._watchIfNear(all[(this._nextMeasured = (this._nextMeasured + 1) % all.length)]);
    }
    for (let count = all.length <= FEW ? all.length : POLLED; count > 0; count--) {
      this._watch(all[(this._nextPolled = (this._nextPolled + 1) % all.length)], 1);
    }
    for (let index = 0; index < this._watchedCount;) {
      const piece = watched[index];
      if (piece.slot >= 0) this._look(piece);
      if (--piece.watchedFor > 0) index++;
      else watched[index] = watched[--this._watchedCount];
    }
    if (stale.size > 0) {
      for (const node of stale) {
        stale.delete(node);
        this._renew(node);
      }
    }
    for (let piece; (piece = this._unfitted.pop()); piece.isQueued = false) {
      if (piece.slot < 0) continue;
      piece.fit(this._havok, this, piece.parts ? undefined : this._partsOf(piece));
      this._watchIfNear(piece);
    }
    this.step();
  }

  override dispose(): void {
    this._cleanup.run();
    this._stamps.dispose(this._obstacles._scene);
    super.dispose();
  }

  private _notice(node: Node): void {
    if (this._cleanup.hasRun) return;
    if (this._byNode.has(node) || this._obstacles._ownerOf(node, "collider")) this._stale.add(node);
  }

  /** Gives a node the piece that its options now call for, if any. */
  private _renew(node: Node): void {
    const obstacles = this._obstacles;
    const owner = obstacles._nodes.parents.has(node) ? obstacles._ownerOf(node, "collider") : undefined;
    const kind = owner && obstacles._get(node, "collider");
    let piece = this._byNode.get(node);
    if (piece && (piece.owner !== owner || piece.kind !== kind)) {
      this._byNode.delete(node);
      this._queue(piece, true);
      for (const part of [piece, ...piece.thinPieces]) this._drop(part);
      piece = undefined;
    }
    if (!owner || !kind || (node !== owner && !("getIndices" in node))) return;
    this._isSupported ??= hasInternals("Colliders", {
      "Node._currentRenderId": node._currentRenderId,
      "Node._isDirty": node["_isDirty"],
    });
    if (!this._isSupported) return;
    if (!piece) this._byNode.set(node, (piece = this._add(node as TransformNode, -1, owner, kind)));
    this._look(piece, true);
  }

  /** Finds what has changed about a piece's node, and about the piece if it is a thin instance. */
  private _look(seen: ColliderPiece, isThorough = false): void {
    const { node, owner, kind } = seen;
    // Its owner, or its whole place in the scene, may be another by now.
    if (this._stale.size > 0 && this._stale.has(node)) return;
    const piece = seen.thinIndex < 0 ? seen : (this._byNode.get(node) as ColliderPiece);
    const { thinPieces } = piece;
    renewWorldMatrix(node);
    const thinCount = thinCountOf(node) && hasThinMatrices(node as Mesh) ? thinCountOf(node) : 0;
    // A disposed shape of the game's own counts as a change of geometry.
    const stamp = typeof kind === "string" ? this._stamps.of(node) : kind._pluginData ? 1 : 0;
    // A disabled body is passed over in queries, but a disabled part has to be taken out of its shape.
    const isLeftOut = thinCount > 0 || (piece.isInFamilyShape && !node.isEnabled() && owner.isEnabled());
    const isRecounted = thinCount !== thinPieces.length;
    while (thinPieces.length > thinCount) this._drop(thinPieces.pop() as ColliderPiece);
    while (thinPieces.length < thinCount) thinPieces.push(this._add(node, thinPieces.length, owner, kind));

    const hasChanged = this._follow(piece, isLeftOut ? 0 : stamp);
    if (thinCount === 0) return;
    const { matrixData } = (node as Mesh)._thinInstanceDataStorage;
    if (isThorough || hasChanged || isRecounted || matrixData !== piece.thinData || stamp !== thinPieces[0].stamp) {
      piece.thinData = matrixData;
      for (let index = 0; index < thinCount; index++) this._follow(thinPieces[index], stamp);
      this._enclose(piece);
    } else if (seen !== piece && seen.slot >= 0) {
      this._follow(seen, stamp);
    }
  }

  private _follow(piece: ColliderPiece, stamp: number): boolean {
    const world = worldMatrixOf(piece.node, piece.thinIndex);
    const isReshaped = stamp !== piece.stamp;
    if (!isReshaped && world.equals(piece.world)) return false;
    if (piece.stamp >= 0) this._watch(piece, LINGER_FRAMES);
    piece.stamp = stamp;
    piece.world.copyFrom(world);
    this._enclose(piece);
    this._queue(piece, isReshaped);
    return true;
  }

  /** For a piece that has no body to tell its place and size. */
  private _enclose(piece: ColliderPiece): void {
    const sphere = piece.thinIndex < 0 && (piece.node as AbstractMesh).getBoundingInfo?.().boundingSphere;
    if (!sphere) return;
    piece.center.copyFrom(sphere.centerWorld);
    piece.radius = sphere.radiusWorld;
  }

  /** Has the body that a piece is part of fitted again, at the end of the update. */
  private _queue(part: ColliderPiece, isReshaped: boolean): void {
    const piece = part.isInFamilyShape ? this._byNode.get(part.owner) : part;
    if (!piece) return;
    if (isReshaped) piece.parts = undefined;
    if (!piece.isQueued) this._unfitted.push(piece);
    piece.isQueued = true;
  }

  private _partsOf(piece: ColliderPiece): ColliderPiece[] {
    if (!piece.isInFamilyShape) return [piece];
    const family = familyOf(piece.node).flatMap((node) => this._byNode.get(node) ?? []);
    return family.filter((part) => part === piece || (part.owner === piece.node && part.stamp));
  }

  private _watchIfNear(piece: ColliderPiece): void {
    if (Vector3.DistanceSquared(piece.center, this.focus) > (piece.radius + NEAR) ** 2) return;
    this._watch(piece, 2 + Math.ceil(this._all.length / MEASURED));
  }

  private _watch(piece: ColliderPiece, frames: number): void {
    if (piece.watchedFor === 0) this._watched[this._watchedCount++] = piece;
    if (piece.watchedFor < frames) piece.watchedFor = frames;
  }

  private _add(...what: ConstructorParameters<typeof ColliderPiece>): ColliderPiece {
    const piece = new ColliderPiece(...what);
    piece.slot = this._all.push(piece) - 1;
    return piece;
  }

  private _drop(piece: ColliderPiece): void {
    const last = this._all.pop() as ColliderPiece;
    if (last !== piece) this._all[(last.slot = piece.slot)] = last;
    piece.slot = -1;
    piece.release(this);
  }
}

function hasThinMatrices({ _thinInstanceDataStorage: storage }: Mesh): boolean {
  return !!storage || hasInternals("Colliders of thin instances", { "Mesh._thinInstanceDataStorage": storage });
}
