import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import type { CameraInputSettings } from "./settings.js";

/** What an input device needs of the camera system. */
export interface InputReceiver {
  readonly camera: Camera;
  readonly input: CameraInputSettings;
  readonly _isRunning: boolean;
  look(yaw: number, pitch: number): void;
  zoom(factor: number): void;
}

export function takesPointer({ input, _isRunning }: InputReceiver): boolean {
  return _isRunning && input.enabled && input.pointer;
}

/** Turns the view by the player's own movement, right and down, in degrees. */
export function turn(receiver: InputReceiver, right: number, down: number): void {
  receiver.look(receiver.input.invertX ? -right : right, receiver.input.invertY ? -down : down);
}
