import { CameraInputsManager } from "@babylonjs/core/Cameras/cameraInputsManager.js";
import type { TargetCamera } from "@babylonjs/core/Cameras/targetCamera.js";
import { PointerEventTypes, type PointerInfoPre } from "@babylonjs/core/Events/pointerEvents.js";
import type { Cleanup } from "../support/cleanup.js";
import { sessionOf } from "./headset.js";

/** Makes a camera's `attachControl` and `detachControl` start and stop the system's input, in place of its own. */
export class CameraControls {
  /** False from `detachControl` until `attachControl`. */
  isAttached = true;
  private _hasTakenOver = false;
  /** Whether the camera's own controls come back at the end. */
  private _wantsOwn = false;

  constructor(
    private readonly _camera: TargetCamera,
    private readonly _cleanup: Cleanup,
  ) {
    const scene = _camera.getScene();
    for (const method of ["attachControl", "detachControl"] as const) {
      const original = _camera[method] as (...args: unknown[]) => void;
      _cleanup.override(_camera, {
        [method]: (...args: unknown[]) => {
          if (!this._hasTakenOver) original.apply(_camera, args);
          // A WebXR session detaches the camera that it is about to replace, and would not attach this one again.
          if (scene.activeCamera !== _camera || !sessionOf(scene)) this._turn(method === "attachControl");
        },
      });
    }
  }

  /** Suspends the camera's own controls. */
  takeOver(): void {
    const { _camera: camera, _cleanup: cleanup } = this;
    // A plain TargetCamera has no inputs, and drag behaviours and gizmos detach only a camera that has some.
    if (!camera.inputs) cleanup.override(camera, { inputs: new CameraInputsManager(camera) });
    const { inputs } = camera;
    const { noPreventDefault } = inputs;
    this._hasTakenOver = true;
    this._wantsOwn = inputs.attachedToElement;
    if (this._wantsOwn) inputs.detachElement();
    // They read this flag when a drag starts. The rest of the time it is false, so that an input added later stays off.
    const { POINTERDOWN, POINTERUP } = PointerEventTypes;
    const flag = ({ type }: PointerInfoPre): unknown =>
      (inputs.attachedToElement = type === POINTERDOWN && this.isAttached);
    cleanup.observe(camera.getScene().onPrePointerObservable, flag, POINTERDOWN | POINTERUP, true);
    cleanup.add(() => {
      inputs.attachedToElement = false;
      if (this._wantsOwn && this.isAttached && !camera.isDisposed()) inputs.attachElement(noPreventDefault);
    });
  }

  private _turn(isAttached: boolean): void {
    // Attaching after a detach only ends that. Attaching otherwise asks for the camera's own controls.
    this._wantsOwn ||= isAttached && this.isAttached;
    this.isAttached = isAttached;
    if (this._hasTakenOver) this._camera.inputs.attachedToElement = false;
  }
}
