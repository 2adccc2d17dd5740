import type { Command } from "../api/commands.js";

export const RECORDING_FORMAT = "babylon-gameplay-cameras recording";
export const RECORDING_VERSION = 2;

/** Thrown for a recording that cannot be read or played. */
export class CameraRecordingError extends Error {
  override readonly name = "CameraRecordingError";
}

/** In a file, an index into `assets`. */
export type AssetReference = number | { readonly $asset: string };
/** Null for none. */
export type TargetId = number | null;

export type RecordedCommand = Command<AssetReference, TargetId>;

/** What physics said to one query. */
export interface Answer {
  /** The digest of what was asked. Version 1 has none. */
  question?: number;
  /** The distance, the point and the normal. For the kind "room", only the distance, in `ROOM_STEPS`. */
  hit?: number[];
  hasFailed: boolean;
}

/** All that came into one update, and the pose that came out. A part that was not used is left out. */
export interface RecordedFrame {
  /** After `timeScale`. */
  dt: number;
  /** Before it, if that differs. */
  realDt?: number;
  aspectRatio: number;
  motionScale: number;
  /** The calls since the last frame. */
  commands?: RecordedCommand[];
  /** The state to go on from, where there were too many calls to keep. */
  start?: Checkpoint;
  cut?: true;
  look?: number[];
  zoom?: number;
  /** An index of `LOOK_DEVICES`, if not the first. */
  device?: number[];
  move?: number[];
  cursor?: number[];
  drag?: number[];
  fovOffset?: number;
  /** For each living target its id, position and rotation, and for a camera its fov, near, far and height. */
  targets: number[][];
  /** By kind of query, in the order that they were asked. Left out if there was no physics. */
  answers?: Record<string, Answer[]>;
  /** What the game's zones said: whether the target was inside, or its signed distance. */
  zones?: [name: string, answer: boolean | number][];
  /** The position, rotation and fov. */
  pose: number[];
}

/** A frame in a file: its numbers as `FrameCodec` packs them, with anything else that it has beside them. */
export type StoredFrame = string | ({ numbers: string } & Pick<RecordedFrame, "commands" | "zones" | "start">);

/** A running rig, or one that is asked for: its asset, its names, which list of parameters it reads, and any targets of its own. */
export type RigRecord = [AssetReference, names: readonly string[], parameterList: number, rigTargets?: number];

export interface AdditiveRecord {
  context: number;
  rig: RigRecord;
  /** The subject that each of its instances follows. */
  subjects: number[];
}

export interface TargetsRecord {
  /** After a target come those that its name is still blending from. */
  targets: [string, TargetId, ...TargetId[]][];
  /** The members of each name that is a list. */
  lists?: [string, TargetId[]][];
}

export interface ContextRecord extends TargetsRecord {
  asset: AssetReference;
  subject: number;
  parent?: number;
  /** There once it has had a carrier or an up. */
  carrier?: TargetId;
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
  /** A rig's own main target is in `rigTargets` too, and says where. */
  subjects: [context: number, TargetId, rigTargets?: number][];
  rigTargets?: (TargetsRecord & { context: number })[];
  /** Each parameter is a context's own, or else one that only a rig still has. */
  parameterLists: ([context: number, index: number] | { value: unknown; state?: unknown })[][];
  main: [subject: number, RigRecord, has?: { mixedParameters?: true; detour?: true }][];
  covered?: [subject: number, RigRecord][];
  /** The context whose coordinates the picture is made in, if not that of the newest Main rig. */
  viewer?: number;
  global: AdditiveRecord[];
  visual: AdditiveRecord[];
  variables: string[];
  state: unknown;
}

export interface Recording<TFrame = RecordedFrame> {
  format: typeof RECORDING_FORMAT;
  version: number;
  /** The kinds of query that the release which made it knew. */
  queries: readonly string[];
  /** Their JSON text. */
  assets: string[];
  start: Checkpoint;
  frames: TFrame[];
}
