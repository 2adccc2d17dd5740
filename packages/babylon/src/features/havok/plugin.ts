import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { hasInternals } from "../../support/internals.js";

// All that we use of Havok and of its plugin's insides is declared here. The plugin's public queries will not do: they
// give only the closest hit, cannot skip a thin instance, search one world region, and make arrays on every call.

export type Handle = [id: bigint];
export type Triple = [x: number, y: number, z: number];
type Rotation = [x: number, y: number, z: number, w: number];
export type Placement = [position: Triple, Rotation];
/** 0 is success. */
export type Status = { readonly value: number };
export type Answer<T> = [status: Status, value: T];
type Contact = [body: Handle, shape: Handle, path: unknown, point: Triple, normal: Triple];

export type CastQuery = [shape: Handle, Rotation, from: Triple, to: Triple, hitTriggers: boolean, skip: Handle];
export type ProximityQuery = [shape: Handle, at: Triple, Rotation, reach: number, hitTriggers: boolean, skip: Handle];
/** `measure` is a cast's fraction, or a proximity's signed distance. */
type QueryHit = [measure: number, onSphere: Contact, onBody: Contact];

export interface Havok {
  readonly HEAPU8: Uint8Array;
  readonly HEAP32: Int32Array;
  readonly HEAPF32: Float32Array;
  readonly HEAPU64: BigUint64Array;
  _malloc(bytes: number): number;
  _free(address: number): void;
  HP_Shape_CreateBox(center: Triple, rotation: Rotation, size: Triple): Answer<Handle>;
  HP_Shape_CreateConvexHull(points: number, pointCount: number): Answer<Handle>;
  HP_Shape_CreateMesh(points: number, pointCount: number, triangles: number, triangleCount: number): Answer<Handle>;
  HP_Shape_SetFilterInfo(shape: Handle, masks: [membership: number, collideWith: number]): Status;
  HP_Body_Create(): Answer<Handle>;
  HP_Body_Release(body: Handle): Status;
  HP_Body_SetShape(body: Handle, shape: Handle): Status;
  HP_Body_SetQTransform(body: Handle, placement: Placement): Status;
  HP_World_Create(): Answer<Handle>;
  HP_World_Release(world: Handle): Status;
  HP_World_AddBody(world: Handle, body: Handle, isAsleep: boolean): Status;
  HP_World_RemoveBody(world: Handle, body: Handle): Status;
  HP_World_Step(world: Handle, dt: number): Status;
  HP_Shape_CreateSphere(center: Triple, radius: number): Answer<Handle>;
  HP_Shape_Release(shape: Handle): Status;
  HP_QueryCollector_Create(capacity: number): Answer<Handle>;
  HP_QueryCollector_Release(collector: Handle): Status;
  HP_QueryCollector_GetNumHits(collector: Handle): Answer<number>;
  HP_QueryCollector_GetShapeCastResult(collector: Handle, index: number): Answer<QueryHit>;
  HP_QueryCollector_GetShapeProximityResult(collector: Handle, index: number): Answer<QueryHit>;
  HP_World_ShapeCastWithCollector(world: Handle, collector: Handle, query: CastQuery): Status;
  HP_World_ShapeProximityWithCollector(world: Handle, collector: Handle, query: ProximityQuery): Status;
  // The WebAssembly exports behind the last five. They take the address of a query, or of room for the answer,
  // and give a status as its number.
  _HP_QueryCollector_GetNumHits(collector: bigint, answer: number): number;
  _HP_QueryCollector_GetShapeCastResult(collector: bigint, index: number, answer: number): number;
  _HP_QueryCollector_GetShapeProximityResult(collector: bigint, index: number, answer: number): number;
  _HP_World_ShapeCastWithCollector(world: bigint, collector: bigint, query: number): number;
  _HP_World_ShapeProximityWithCollector(world: bigint, collector: bigint, query: number): number;
}

/** One Havok world. There are several only with large-world rendering, each about its own origin. */
export interface WorldRegion {
  readonly world: Handle;
  readonly floatingOrigin: Vector3;
}

export interface HavokPluginInternals {
  readonly _hknp: Havok;
  readonly _bodies: ReadonlyMap<bigint, { body: PhysicsBody; index: number }>;
  readonly _worldRegions: readonly WorldRegion[];
  readonly _floatingOriginWorldRadius: number;
}

/** A scene has `getPhysicsEngine` only if the application imported Babylon's physics. */
interface MaybePhysical {
  getPhysicsEngine?(): { getPhysicsPlugin(): { name: string } | null } | null | undefined;
}

export function findHavok(scene: Scene): HavokPluginInternals | null {
  const plugin = (scene as MaybePhysical).getPhysicsEngine?.()?.getPhysicsPlugin();
  return plugin?.name === "HavokPlugin" ? (plugin as unknown as HavokPluginInternals) : null;
}

export function canQuery(plugin: HavokPluginInternals): boolean {
  return hasInternals("Keeping out of walls", {
    "HavokPlugin._hknp": plugin._hknp,
    "HavokPlugin._bodies": plugin._bodies,
    "HavokPlugin._worldRegions": plugin._worldRegions,
    "HavokPlugin._floatingOriginWorldRadius": plugin._floatingOriginWorldRadius,
  });
}
