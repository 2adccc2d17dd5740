import type { TargetCamera } from "@babylonjs/core/Cameras/targetCamera.js";
import type { Viewport } from "@babylonjs/core/Maths/math.viewport.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { InputWishes } from "../../../core/src/asset/grammar.js";
import type { CameraRecorder, RecordOptions } from "../../../core/src/recording/recorder.js";
import type { CameraSnapshot } from "../../../core/src/tooling/snapshot.js";
import type { CameraControls } from "../camera/cameraControls.js";
import type { Obstacles } from "../obstacles/obstacles.js";
import type { Cleanup } from "../support/cleanup.js";
import type { SceneEvaluator } from "./driver.js";
import type { CameraInputSettings } from "./inputSettings.js";

export type FeatureName =
  | "input"
  | "move"
  | "havok"
  | "colliders"
  | "fading"
  | "postProcessing"
  | "recording"
  | "carriers"
  | "around"
  | "inspect";

/** What a feature is given of the system that it joins. */
export interface FeatureHost {
  readonly system: SceneEvaluator;
  readonly scene: Scene;
  readonly camera: TargetCamera;
  readonly controls: CameraControls;
  readonly input: CameraInputSettings;
  /** Whether the game has given any input setting. */
  readonly hasInputSettings: boolean;
  /** The game's value of an input setting, or for "auto" the wish of the asset that directs, if it has one. */
  readonly setting: <TName extends keyof InputWishes>(name: TName) => InputWishes[TName];
  /** The part of the canvas that the bars leave, once a rig has had any. */
  readonly picture: Viewport | undefined;
  readonly obstacles: Obstacles;
  /** Whether the system is running, and no headset has the picture. */
  readonly isShown: () => boolean;
  /** Runs when the system is disposed. */
  readonly cleanup: Cleanup;
}

/** What a feature does for one system. @sealed */
export interface FeatureHooks {
  /** `dt` is in seconds, before `timeScale`. */
  beforeFrame?(dt: number): void;
  /** The pose has been written to the camera. */
  afterFrame?(): void;
  inspect?(): CameraSnapshot;
  record?(options: RecordOptions): CameraRecorder;
}

/** A part of a camera system that a game can leave out. It holds no state, so several systems can share one. */
export class CameraFeature {
  /** Keeps other objects from passing for a feature in TypeScript. */
  declare private readonly isFeature: true;

  /** @internal */
  constructor(
    /** @internal */
    readonly _name: FeatureName,
    /** @internal */
    readonly _start: (host: FeatureHost) => FeatureHooks,
  ) {}
}

/** Whether the game or the asset has turned on any device that moves the view. */
export function wantsMoves({ setting }: FeatureHost): boolean {
  return !!(setting("keys") || setting("moveStick") || setting("edges") || setting("panButtons")?.length);
}
