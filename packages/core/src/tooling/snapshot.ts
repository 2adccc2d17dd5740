import type { LayerName } from "../contracts/events.js";
import type { ParameterValue } from "../contracts/parameters.js";

export type Numbers = number[];

export interface PoseSnapshot {
  position: Numbers;
  rotation: Numbers;
  pivot: Numbers;
  focus: Numbers;
  fov: number;
  near: number;
  far: number;
  orthoHeight: number;
  orthoWeight: number;
}

export interface NodeSnapshot {
  type: string;
  /** Its place in the asset. */
  path: string;
  /** The values of its plain fields in the last frame. */
  fields: Record<string, number | boolean | string | Numbers>;
  /** The rigs that run inside it. */
  subRigs: { weight: number; nodes: NodeSnapshot[] }[];
  /** What it left. Null if it did not run. */
  output: { position: Numbers; rotation: Numbers; fov: number } | null;
}

export interface AvoidSnapshot {
  /** Where the pivot is expected to go, and the arm at moments along that. */
  path: Numbers[];
  arms: { from: Numbers; to: Numbers }[];
  /** The bend that was chosen, and how much of it there is by now, in degrees. */
  goal: { swing: number; lift: number };
  bend: { swing: number; lift: number };
}

/** A list's members follow its name, as `name[index]`. */
export type TargetsSnapshot = Record<
  string,
  { isAlive: boolean; position: Numbers; rotation: Numbers; heading: number; speed: number }
>;

export interface RigSnapshot {
  rig: string;
  /** An index into `contexts`, or -1 for a context that was removed. */
  context: number;
  weight: number;
  time: number;
  isFailing: boolean;
  /** Whether it runs as one with other rigs of its layer. */
  isMerged: boolean;
  blend: { type: string; duration: number; time: number; corners: Numbers[] } | null;
  arm: { length: number; actualLength: number; yaw: number; pitch: number } | null;
  avoid: AvoidSnapshot | null;
  /** Those that `addRig` gave it. */
  targets: TargetsSnapshot;
  pose: PoseSnapshot;
  nodes: NodeSnapshot[];
}

export interface DirectorStep {
  readonly type: string;
  readonly path: string;
  readonly reason: string;
  /** The conditions behind the pick, with their values: such as "aim: `aiming` is true". Only tools ask for them. */
  readonly conditions: string[];
  /** The place in the asset of the entry, shot or state that it picked. Null if it picked nothing, or a rig by name. */
  readonly picked: string | null;
}

export interface ContextSnapshot {
  /** It stays as the stack changes, and is larger for a context that was pushed later. */
  id: number;
  priority: number;
  /** An index into `contexts`. */
  parent: number | null;
  isRealTime: boolean;
  /** Its carrier's pose and speed, if it has one. */
  carrier: { position: Numbers; rotation: Numbers; speed: number } | null;
  /** The axes that its rigs take for the world's, and the up among them. Headings, yaws and speeds are along these. */
  axes: Numbers;
  up: Numbers;
  parameters: Record<string, ParameterValue>;
  targets: TargetsSnapshot;
  /** The director's last pick, and each director's reason, outermost first. */
  director: { rig: string | null; steps: DirectorStep[] };
  overrides: string[];
}

/** What it takes, beside the pose, to draw a frame's picture again. */
export interface AppearanceSnapshot {
  /** Exposure, contrast, vignette, blur, focus, the tint's three parts, the fade and its three. Null with no `PostProcess`. */
  colourGrade: Numbers | null;
  hasBars: boolean;
  /** The length that the arm would have, if walls hold it in, and else 0. */
  heldArmLength: number;
  followsCut: boolean;
}

/** What the system is doing, as JSON for tools, with every place in the scene. Its shape is unstable: any release may change it. */
export interface CameraSnapshot {
  /** The seconds that the system has run for, after `timeScale`. */
  time: number;
  pose: PoseSnapshot;
  appearance: AppearanceSnapshot;
  aspectRatio: number;
  handedness: number;
  /** Lowest first. */
  contexts: ContextSnapshot[];
  /** In running order. On Main, oldest first. */
  layers: Record<LayerName, RigSnapshot[]>;
  /** The last frame's sphere casts. */
  casts: { from: Numbers; to: Numbers; radius: number; hit: { point: Numbers; normal: Numbers } | null }[];
}
