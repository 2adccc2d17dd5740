import type { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { CameraAsset, CameraContext, CameraSystem } from "babylon-gameplay-cameras";
import type { Level as Solids } from "../../../packages/level/src/index.js";
import type { Character } from "../character/character.js";
import type { Action } from "../controls/action.js";
import type { Controls } from "../controls/controls.js";
import type { LevelKit, Point } from "../scenery/levelKit.js";

export type HelpLine = readonly [keys: string, action: string];

/** The help for walking with an orbiting camera. */
export const ORBIT_HELP: readonly HelpLine[] = [
  ["WASD", "Move"],
  ["Drag", "Orbit"],
  ["Wheel", "Zoom"],
];

/** A playable scene. The default export of `NAME.level.ts` in this folder is in the picker, and at `?level=NAME`. */
export interface Level {
  readonly title: string;
  /** Its place in the picker, lowest first. Default: after those that have one, by title. */
  readonly order?: number;
  /** The camera asset, as JSON text. */
  readonly cameraAsset: string;
  /** Help for moving and looking. Each action adds its own line. */
  readonly help: readonly HelpLine[];
  readonly actions: readonly Action[];
  /** Why the survey does not suit it, as a sentence. */
  readonly whyNoSurvey?: string;
  /** Builds the scenery and pushes the camera contexts. */
  start(stage: Stage): Play | Promise<Play>;
}

/** What a level is given. */
export interface Stage {
  readonly scene: Scene;
  readonly kit: LevelKit;
  readonly cameras: CameraSystem;
  readonly controls: Controls;
  /** The asset to push: the level's own, or an edit of it. Set its parameters with the `offer` functions. */
  readonly asset: CameraAsset;
}

/** Scenery whose place depends on nothing but the time, so that a replay can put it back. */
export interface Clockwork {
  readonly root: TransformNode;
  /** `time` is in seconds since the level began. */
  poseAt(time: number, position: Vector3, rotation: Quaternion): void;
}

/** What the survey sends over the ground. */
export interface Walker {
  /** Lengths are in metres, and the steepest `slope` is in degrees. */
  readonly gait: Readonly<Record<"height" | "radius" | "step" | "slope" | "jump" | "speed", number>>;
  readonly start: Point;
  /** A sentence on ground that the player can get to and the survey cannot. */
  readonly leftOut?: string;
  teleport(feet: Point): void;
}

/** A level under way. */
export interface Play {
  /** The context that the player is in now, whose parameters an editor shows. */
  readonly context: CameraContext;
  /** Every context that runs the level's asset, if there are several. An edit reloads them all. */
  readonly contexts?: readonly CameraContext[];
  /** The character being played, if there is one. */
  readonly character?: Character;
  /** What a replay draws at the main target, if there is no character. */
  readonly model?: TransformNode;
  /** If there are several contexts: what each follows, in the order in which they were pushed. */
  readonly actors?: readonly TransformNode[];
  /** Readies the actors for a replayed frame in which the player is one of them. Returns the way to undo that. */
  showAs?(actor: TransformNode): () => void;
  /** What `context` follows over the ground, if that is not `character`. */
  readonly walker?: Walker;
  /** The meshes of a level that was read from a file, whose bodies have no geometry of their own. */
  readonly solids?: Solids;
  readonly clockwork?: readonly Clockwork[];
  /** Plays one frame, before physics and the camera. `dt` is above 0. */
  update(dt: number): void;
  /** The crosshair's opacity. Default: the weight of the rigs named or tagged "aim". */
  crosshair?(): number;
}
