import { type Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { ModelShape } from "./modelShapes.js";
import type { Handle, Havok, Placement, WorldRegion } from "./plugin.js";
import { check, checked } from "./status.js";

/** Havok's numbers are 32-bit, so colliders that are this far apart go in different worlds. */
const REGION = 8192;
/** Queries see a new body at once, but are quicker after a step, so there is one after this many. */
const STEP_AFTER = 32;

export interface ColliderRegion extends WorldRegion {
  /** A query that starts farther than this from the origin meets nothing here. */
  reach: number;
  /** A step costs in proportion to a world's bodies, so those that have moved are kept apart. */
  readonly isForMovers: boolean;
  /** How much has changed since the last step. */
  changes: number;
}

/** A body in a private world. It stands for a node, or for one of its thin instances. */
export interface ColliderBody {
  readonly transformNode: TransformNode;
  readonly handle: Handle;
  readonly form: ModelShape;
  region?: ColliderRegion;
}

/** The colliders' bodies and shapes, in Havok worlds of their own, which the game's simulation never sees. */
export class ColliderWorlds {
  readonly regions: ColliderRegion[] = [];
  readonly bodies: Map<bigint, ColliderBody> = new Map();
  private readonly _shapes = new Map<string, ModelShape>();
  private readonly _uses = new Map<ModelShape, { key: string; count: number }>();
  private readonly _placement: Placement = [
    [0, 0, 0],
    [0, 0, 0, 1],
  ];

  constructor(protected readonly _havok: Havok) {}

  /** The shape with this key, made if no body has it yet. It is freed with its last body. */
  share(key: string, create: () => ModelShape | undefined): ModelShape | undefined {
    const shape = this._shapes.get(key) ?? create();
    if (shape && !this._uses.has(shape)) {
      this._shapes.set(key, shape);
      this._uses.set(shape, { key, count: 0 });
    }
    return shape;
  }

  /** A body with no shape and in no world until it is placed. */
  add(transformNode: TransformNode, shape: ModelShape): ColliderBody {
    const body = { transformNode, form: shape, handle: checked(this._havok.HP_Body_Create()) };
    const uses = this._uses.get(shape);
    if (uses) uses.count++;
    this.bodies.set(body.handle[0], body);
    return body;
  }

  place(body: ColliderBody, position: Vector3, rotation: Quaternion): void {
    const { _havok: havok, _placement: placement } = this;
    const { handle, form: shape, region: old } = body;
    if (!Number.isFinite(position.lengthSquared())) throw new Error("Its position is not finite.");
    const canStay = old?.isForMovers && Vector3.Distance(position, old.floatingOrigin) < REGION;
    const region = canStay ? old : this._regionAt(position, !!old);
    const { x, y, z } = region.floatingOrigin;
    placement[0][0] = position.x - x;
    placement[0][1] = position.y - y;
    placement[0][2] = position.z - z;
    rotation.toArray(placement[1]);
    if (region !== old) this._leave(body);
    if (!old) check(havok.HP_Body_SetShape(handle, shape.handle));
    check(havok.HP_Body_SetQTransform(handle, placement));
    if (region !== old) check(havok.HP_World_AddBody(region.world, handle, false));
    body.region = region;
    region.reach = Math.max(region.reach, 2 * REGION + shape.radius);
    region.changes += region === old ? STEP_AFTER : 1;
  }

  remove(body: ColliderBody): void {
    const { handle, form: shape } = body;
    this._leave(body);
    this.bodies.delete(handle[0]);
    check(this._havok.HP_Body_Release(handle));
    const uses = this._uses.get(shape);
    if (!uses || --uses.count > 0) return;
    this._uses.delete(shape);
    this._shapes.delete(uses.key);
    check(this._havok.HP_Shape_Release(shape.handle));
  }

  /** Queries see a moved body only after a step. */
  step(): void {
    for (let index = 0; index < this.regions.length; index++) {
      const region = this.regions[index];
      if (region.changes < STEP_AFTER) continue;
      check(this._havok.HP_World_Step(region.world, 1 / 60));
      region.changes = 0;
    }
  }

  dispose(): void {
    for (const body of this.bodies.values()) this.remove(body);
    for (const { world } of this.regions.splice(0)) check(this._havok.HP_World_Release(world));
  }

  private _leave(body: ColliderBody): void {
    if (body.region) check(this._havok.HP_World_RemoveBody(body.region.world, body.handle));
    body.region = undefined;
  }

  private _regionAt(position: Vector3, isForMovers: boolean): ColliderRegion {
    const floatingOrigin = Vector3.FromArray(position.asArray().map((part) => Math.round(part / REGION) * REGION));
    let region = this.regions.find(
      (other) => other.isForMovers === isForMovers && other.floatingOrigin.equals(floatingOrigin),
    );
    if (!region) {
      region = {
        world: checked(this._havok.HP_World_Create()),
        floatingOrigin,
        reach: 0,
        isForMovers,
        changes: STEP_AFTER,
      };
      this.regions.push(region);
    }
    return region;
  }
}
