import type { IWheelEvent } from "@babylonjs/core/Events/deviceInputEvents.js";
import { PointerEventTypes } from "@babylonjs/core/Events/pointerEvents.js";
import type { Cleanup } from "../cleanup.js";
import { isInView } from "../view.js";
import { takesPointer, type InputReceiver } from "./receiver.js";

/** By `deltaMode`: pixels, lines and pages. A notch is 100 pixels or 3 lines. */
const pixelsPerUnit = [1, 100 / 3, 400];
/** A notch changes the arm by about a tenth. */
const zoomPerPixel = 0.001;

/** Zooms with the wheel over the camera's view. The factor is exponential, so that small steps add up to a large one. */
export function listenToWheel(receiver: InputReceiver, cleanup: Cleanup): void {
  let lastEvent: IWheelEvent | null = null;

  const scroll = (event: IWheelEvent): void => {
    // Babylon reports one event once for each axis that moved.
    if (event === lastEvent || !takesPointer(receiver) || !isInView(receiver.camera, event)) return;
    lastEvent = event;
    event.preventDefault();
    const pixels = event.deltaY * (pixelsPerUnit[event.deltaMode] ?? 1);
    receiver.zoom(Math.exp(pixels * zoomPerPixel * receiver.input.zoomSensitivity));
  };

  const { onPointerObservable } = receiver.camera.getScene();
  cleanup.observe(onPointerObservable, ({ event }) => scroll(event as IWheelEvent), PointerEventTypes.POINTERWHEEL);
}
