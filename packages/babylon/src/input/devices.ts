import type { Cleanup } from "../cleanup.js";
import { createGamepadPoll } from "./gamepad.js";
import { listenToDrags } from "./pointer.js";
import { listenToLockedMouse } from "./pointerLock.js";
import type { InputReceiver } from "./receiver.js";
import { listenToWheel } from "./wheel.js";

/** Listens to every device. Returns a function to call each frame, with unscaled time, for those that send no events. */
export function listenToDevices(receiver: InputReceiver, cleanup: Cleanup): (dt: number) => void {
  listenToDrags(receiver, cleanup);
  listenToLockedMouse(receiver, cleanup);
  listenToWheel(receiver, cleanup);
  return createGamepadPoll(receiver);
}
