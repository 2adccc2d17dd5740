import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import type { Scene } from "@babylonjs/core/scene.js";

// All that we use of Havok and of its plugin's insides is declared here. The plugin's public queries will not do: they
// give only the closest hit, cannot skip a thin instance, search one world region, and make arrays on every call.

export type Handle = [id: bigint];
export type Triple = [x: number, y: number, z: number];
type Rotation = [x: number, y: number, z: number, w: number];
type Answer<T> = [status: unknown, value: T];
type Contact = [body: Handle, shape: Handle, path: unknown, point: Triple, normal: Triple];

export type CastQuery = [shape: Handle, Rotation, from: Triple, to: Triple, hitTriggers: boolean, skip: Handle];
export type ProximityQuery = [shape: Handle, at: Triple, Rotation, reach: number, hitTriggers: boolean, skip: Handle];
/** `measure` is a cast's fraction, or a proximity's signed distance. */
export type QueryHit = [measure: number, onSphere: Contact, onBody: Contact];

export interface Havok {
  HP_Shape_CreateSphere(center: Triple, radius: number): Answer<Handle>;
  HP_Shape_Release(shape: Handle): unknown;
  HP_QueryCollector_Create(capacity: number): Answer<Handle>;
  HP_QueryCollector_Release(collector: Handle): unknown;
  HP_QueryCollector_GetNumHits(collector: Handle): Answer<number>;
  HP_QueryCollector_GetShapeCastResult(collector: Handle, index: number): Answer<QueryHit>;
  HP_QueryCollector_GetShapeProximityResult(collector: Handle, index: number): Answer<QueryHit>;
  HP_World_ShapeCastWithCollector(world: Handle, collector: Handle, query: CastQuery): unknown;
  HP_World_ShapeProximityWithCollector(world: Handle, collector: Handle, query: ProximityQuery): unknown;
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
  getPhysicsEngine?(): { getPhysicsPlugin(): object | null } | null | undefined;
}

export function findHavok(scene: Scene): HavokPluginInternals | null {
  const plugin = (scene as MaybePhysical).getPhysicsEngine?.()?.getPhysicsPlugin();
  return plugin && "_hknp" in plugin ? (plugin as HavokPluginInternals) : null;
}
