import { TargetCamera } from "@babylonjs/core/Cameras/targetCamera.js";
import type { Viewport } from "@babylonjs/core/Maths/math.viewport.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { EvaluatorOptions } from "../../../core/src/api/evaluatorOptions.js";
import type { CollisionQueries } from "../../../core/src/contracts/world.js";
import { verticalFovOf } from "../camera/cameraWriter.js";
import { aspectRatioOf } from "../camera/view.js";
import { refuseSecondCopy } from "../support/secondCopy.js";
import { driverOf } from "./driver.js";
import type { CameraInputSettings } from "./inputSettings.js";

export interface CameraSystemOptions {
  /**
   * The camera to drive; by default the system makes one and activates it. From the first frame that is written until
   * `dispose`, the camera's own controls, limits, parent and locked target are suspended.
   */
  camera?: TargetCamera;
  /** The part of the canvas to draw in, as fractions from its bottom left. The camera joins `scene.activeCameras`. */
  viewport?: Pick<Viewport, "x" | "y" | "width" | "height">;
  /** The first values of `input`; false starts with it disabled. */
  input?: boolean | Partial<CameraInputSettings>;
  /** With false, call `update` yourself. Default: true. */
  autoUpdate?: boolean;
  /** Queries to use instead of the scene's Havok plugin, or false to let nothing block the camera. */
  collision?: CollisionQueries | false;
  /** How long the arm takes to ease back out after a wall, in seconds. Default: 0.3. */
  recoveryTime?: number;
}

export const SYSTEM_KEYS = ["camera", "viewport", "input", "autoUpdate", "collision", "recoveryTime"] as const;

/** Queries that never find anything. */
export const emptySpace: CollisionQueries = { castSphere: () => false, overlapSphere: () => false };

/** Checks a system's scene and options, before the scene is touched, and gives those that its evaluator needs. */
export function evaluatorOptionsOf(call: string, scene: Scene, options: CameraSystemOptions): EvaluatorOptions {
  const { camera, viewport, collision, recoveryTime } = options;
  const refuse = (reason: string): never => {
    throw new Error(`${call}: ${reason}.`);
  };
  if (!scene?.onBeforeRenderTargetsRenderObservable) refuse("the first argument must be a Scene");
  if (scene.isDisposed) refuse("the scene is disposed");
  if (camera) {
    refuseSecondCopy(call, camera);
    if (!(camera instanceof TargetCamera)) refuse("camera must be a TargetCamera, such as a FreeCamera");
    if (camera.isDisposed()) refuse(`camera "${camera.name}" is disposed`);
    if (camera.getScene() !== scene) refuse(`camera "${camera.name}" belongs to another scene`);
    if (driverOf(camera)) refuse(`camera "${camera.name}" is already driven; see CameraSystem.for(camera)`);
  }
  if (viewport) {
    const { x, y, width, height } = viewport;
    if (![x, y, width, height].every(Number.isFinite) || width <= 0 || height <= 0) {
      refuse("viewport needs an x, a y, and a width and height above 0, as fractions of the canvas");
    }
  }
  return {
    collision: collision === false ? emptySpace : collision,
    recoveryTime,
    rightHanded: scene.useRightHandedSystem,
    fov: camera && verticalFovOf(camera, aspectRatioOf(camera, viewport)),
    far: camera?.maxZ,
  };
}
