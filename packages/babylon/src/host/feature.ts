import type { TargetCamera } from "@babylonjs/core/Cameras/targetCamera.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { CameraRecorder, RecordOptions } from "../../../core/src/recording/recorder.js";
import type { CameraSnapshot } from "../../../core/src/tooling/inspect.js";
import type { CameraControls } from "../camera/cameraControls.js";
import type { Obstacles } from "../obstacles/obstacles.js";
import type { Cleanup } from "../support/cleanup.js";
import type { SceneEvaluator } from "./driver.js";
import type { CameraInputSettings } from "./inputSettings.js";

export type FeatureName =
  "input" | "havok" | "colliders" | "fading" | "postProcessing" | "recording" | "carriers" | "around" | "inspect";

/** What a feature is given of the system that it joins. */
export interface FeatureHost {
  readonly system: SceneEvaluator;
  readonly scene: Scene;
  readonly camera: TargetCamera;
  readonly controls: CameraControls;
  readonly input: CameraInputSettings;
  /** Whether the game has given any input setting. */
  readonly hasInputSettings: boolean;
  readonly obstacles: Obstacles;
  /** Whether the system is running, and no headset has the picture. */
  readonly isShown: () => boolean;
  /** Runs when the system is disposed. */
  readonly cleanup: Cleanup;
}

/** What a feature does for one system. */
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
