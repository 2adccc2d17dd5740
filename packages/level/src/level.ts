import type { ObstacleOptions } from "../../babylon/src/obstacles/options.js";

export type Point = [x: number, y: number, z: number];

/** Nine numbers a triangle, with (b − a) × (c − a) pointing out of the solid. */
export type Triangles = Float32Array;

/** Plain data, so a worker can post it. It is where Babylon's loader puts it in a left-handed scene: x is mirrored. */
export interface Level {
  meshes: LevelMesh[];
  min: Point;
  max: Point;
  /** Missing if there is nowhere to stand. */
  spawn: Spawn | undefined;
  /** What was left out, as sentences for the user. */
  notes: string[];
}

/** What one node of the file shows: all its primitives, and all its instances. */
export interface LevelMesh {
  /** The node's name, or else its mesh's. It is the user's text. */
  name: string;
  triangles: Triangles;
  /** The triangles are this many equal runs, one for each instance. */
  copies: number;
  /** Each option is from the nearest node that gives it. */
  markup: ObstacleOptions;
  /** The same for meshes whose `collider` comes from one node. A `box` or `hull` goes round them all. */
  colliderGroup: number | undefined;
  /** That node's rotation, as x, y, z and w, which a `box` keeps to. */
  colliderRotation?: number[];
}

export interface Spawn {
  feet: Point;
  /** In radians. */
  yaw: number;
  /** Where the marker is, if the only floor was far above it. */
  buriedAt?: Point;
}

/** All that is read besides the file itself. Nothing is fetched. */
export interface Sources {
  /** A file that the glTF names, or nothing if it is missing. The path is relative, with "/", and may hold "..". */
  readSideFile?(path: string): Promise<Uint8Array | undefined>;
  /** The bytes of `draco3dgltf/draco_decoder_gltf.wasm`, which each bundler carries in its own way. Only a Draco file asks. */
  readDracoWasm(): Promise<Uint8Array>;
}
