import type { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";

/** Anything that a camera can follow. */
export interface Target {
  /**
   * Writes where the target is now, in scene coordinates, with its front along +Z.
   * Returns false, and writes nothing, once the target is gone.
   */
  sample(position: Vector3, rotation: Quaternion): boolean;

  /** For a target that is a camera: its lens, read after each `sample`. */
  readonly lens?: TargetLens;
}

export interface TargetLens {
  /** Vertical, in degrees. */
  fov: number;
  near: number;
  far: number;
  /** 0 for perspective. */
  orthoHeight: number;
}

/** The answer to a collision query. The caller owns it and uses it again. */
export interface CollisionHit {
  /** After a cast: how far the sphere's centre went. After an overlap: how deep the sphere is in the body. */
  distance: number;
  /** Where the sphere touches the body. */
  readonly point: Vector3;
  /** The unit direction out of the body at `point`. */
  readonly normal: Vector3;
}

/** What the camera asks of a physics engine. */
export interface CollisionQueries {
  /** Sweeps a sphere in a straight line. Fills `hit` and returns true if a blocking body stops it. */
  castSphere(from: Vector3, to: Vector3, radius: number, hit: CollisionHit): boolean;

  /** Fills `hit` for the blocking body that a sphere is deepest in, and returns true if there is one. */
  overlapSphere(center: Vector3, radius: number, hit: CollisionHit): boolean;

  /**
   * Names the targets whose own bodies must not block, until the next call: the main ones, and any that a director
   * or a node watches. It is called once a frame, before any query, with an array that is used again.
   */
  ignoreTargets?(targets: readonly Target[]): void;
}

/** A part of the world, for `inside('name')`. */
export interface Zone {
  contains(point: Vector3): boolean;

  /** For `distance('name')` and `depth('name', metres)`: how far outside it a point is, or minus how far inside. */
  signedDistance?(point: Vector3): number;
}

type Triple = Vector3 | readonly number[];

/** A box, which may be turned about Y as by `rotation.y` but in degrees, or a sphere. */
export type ZoneShape = { center: Triple; size: Triple; yaw?: number } | { center: Triple; radius: number };
