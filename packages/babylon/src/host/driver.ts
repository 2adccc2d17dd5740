import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import type { Evaluator } from "../../../core/src/api/evaluator.js";
import type { Cleanup } from "../support/cleanup.js";
import type { CameraTarget } from "../targets/targets.js";

/** The part of a camera system, full or lean, that needs no scene. */
export type SceneEvaluator = Evaluator<CameraTarget>;

// Kept on the camera itself, so that the link goes when the camera does.
const driver = /* @__PURE__ */ Symbol("CameraSystem");
type DrivenCamera = Camera & { [driver]?: SceneEvaluator };

/** The system that drives a camera, if any does. */
export function driverOf(camera: Camera | null | undefined): SceneEvaluator | undefined {
  return (camera as DrivenCamera | null | undefined)?.[driver];
}

export function setDriver(camera: DrivenCamera, system: SceneEvaluator, cleanup: Cleanup): void {
  camera[driver] = system;
  cleanup.add(() => delete camera[driver]);
}
