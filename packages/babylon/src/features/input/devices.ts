import type { Scene } from "@babylonjs/core/scene.js";
import type { Cleanup } from "../../support/cleanup.js";
import { hasInternals } from "../../support/internals.js";
import { createGamepadPoll } from "./gamepad.js";
import { listenToDrags } from "./pointer.js";
import { listenToLockedMouse } from "./pointerLock.js";
import type { InputReceiver } from "./receiver.js";
import { listenToWheel } from "./wheel.js";

/** Listens to every device. Returns a function to call each frame, with unscaled time, for those that send no events. */
export function listenToDevices(receiver: InputReceiver, cleanup: Cleanup): (dt: number) => void {
  const manager = receiver.camera.getScene()._inputManager as Partial<Scene["_inputManager"]> | undefined;
  const members = {
    "InputManager._addCameraPointerObserver": manager?._addCameraPointerObserver,
    "InputManager._removeCameraPointerObserver": manager?._removeCameraPointerObserver,
  };
  if (hasInternals("Pointer input", members)) {
    listenToDrags(receiver, cleanup);
    listenToLockedMouse(receiver, cleanup);
    listenToWheel(receiver, cleanup);
  }
  return createGamepadPoll(receiver);
}
