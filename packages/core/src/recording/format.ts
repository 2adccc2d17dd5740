import type { TransitionOptions } from "../layers/transitions.js";

export const RECORDING_FORMAT = "babylon-gameplay-cameras recording";
export const RECORDING_VERSION = 1;

/** Thrown for a recording that cannot be read or played. */
export class CameraRecordingError extends Error {
  override readonly name = "CameraRecordingError";
}

/** In a file, an index into `assets`. */
export type AssetReference = number | { readonly $asset: string };
/** Null for none. */
export type TargetId = number | null;

type Values = Readonly<Record<string, never>>;

/** A call that a program made. All but the last two name their context by its id. */
export type Command =
  | [kind: "push", id: number, AssetReference, targets: [string, TargetId][], parameters: Values, TransitionOptions]
  | [kind: "set", id: number, name: string, value: unknown]
  | [kind: "fire", id: number, name: string]
  | [kind: "setTarget", id: number, name: string, TargetId, TransitionOptions]
  | [
      kind: "addRig",
      id: number,
      rigId: number,
      names: readonly string[],
      layer: string,
      AssetReference | null,
      parameters: Values | null,
      TransitionOptions,
    ]
  | [kind: "removeRig", id: number, rigId: number, TransitionOptions]
  | [kind: "setView", id: number, view: object]
  | [kind: "reload", id: number, AssetReference]
  | [kind: "activate" | "remove", id: number, TransitionOptions]
  | [kind: "warp", delta: number[]]
  | [kind: "impulse", position: number[] | null, strength: number, radius: number, duration: number, frequency: number];

/** 0 for a miss, 1 if the query failed, or the distance, the point and the normal. */
export type Answer = 0 | 1 | number[];

/** All that came into one update, and the pose that came out. A part that was not used is left out. */
export interface RecordedFrame {
  /** After `timeScale`. */
  dt: number;
  aspectRatio: number;
  motionScale: number;
  /** The calls since the last frame. */
  commands?: Command[];
  cut?: true;
  look?: number[];
  zoom?: number;
  fovOffset?: number;
  /** For each living target its id, position and rotation, and for a camera its fov, near, far and height. */
  targets: number[][];
  /** In the order that they were asked. Both are left out if there was no physics. */
  casts?: Answer[];
  overlaps?: Answer[];
  zones?: [name: string, isInside: boolean][];
  /** The position, rotation and fov. */
  pose: number[];
}

/** A running rig, or one that is asked for: its asset, its names, and which list of parameters it reads. */
export type RigRecord = [AssetReference, names: readonly string[], parameterList: number];

export interface AdditiveRecord {
  context: number;
  rig: RigRecord;
  /** The subject that each of its instances follows. */
  subjects: number[];
}

export interface ContextRecord {
  asset: AssetReference;
  subject: number;
  targets: [string, TargetId][];
  overrides: RigRecord[];
  pick: readonly string[] | null;
  /** For each of the asset's `layers`, the index of its rig in that layer, or -1. */
  switches: number[];
  base: AdditiveRecord[];
}

/** The state before the first frame: which things exist, and then the numbers that they hold. */
export interface Checkpoint {
  contexts: ContextRecord[];
  /** Indices into `contexts`. */
  stack: number[];
  leaving: number[];
  subjects: [context: number, TargetId][];
  /** Each parameter is a context's own, or else holds a value for one rig alone. */
  parameterLists: ([context: number, index: number] | { value: unknown })[][];
  main: [subject: number, RigRecord][];
  global: AdditiveRecord[];
  visual: AdditiveRecord[];
  variables: string[];
  state: unknown;
}

export interface Recording {
  format: typeof RECORDING_FORMAT;
  version: number;
  /** Their JSON text. */
  assets: string[];
  start: Checkpoint;
  frames: RecordedFrame[];
}
