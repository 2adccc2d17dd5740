import { PointerEventTypes } from "@babylonjs/core/Events/pointerEvents.js";
import type { Cleanup } from "../../support/cleanup.js";
import { canvasOf, listen, observeUntaken } from "./canvas.js";
import { hasMouse, type InputReceiver, type ScreenPoint, zoomBy } from "./receiver.js";

/** Safari's report of a pinch. `scale` counts from the gesture's start. */
type GestureEvent = Event & ScreenPoint & { readonly scale: number };

/** By `deltaMode`: pixels, lines and pages. A notch is 100 pixels or 3 lines. */
const pixelsPerUnit = [1, 100 / 3, 400];
/** A notch changes the arm by about a tenth. */
const zoomPerPixel = 0.001;
/** A trackpad pinch comes as Ctrl and a wheel of -100 ln(scale) pixels. This makes it match a pinch on a screen. */
const zoomPerPinchPixel = 0.01;
/** In pixels. A larger step is a real wheel, turned with Ctrl held. */
const largestPinchStep = 50;

/** Zooms with the wheel, or a trackpad pinch, over the camera's view. */
export function listenToWheel(receiver: InputReceiver, cleanup: Cleanup): void {
  let lastEvent: WheelEvent | null = null;
  let lastScale = 1;

  const scroll = (event: WheelEvent): void => {
    // Babylon reports one event once for each axis that moved.
    if (event === lastEvent || !hasMouse(receiver, event)) return;
    lastEvent = event;
    event.preventDefault();
    const pixels = event.deltaY * (pixelsPerUnit[event.deltaMode] ?? 1);
    const isPinch = event.ctrlKey && event.deltaMode === 0 && Math.abs(pixels) < largestPinchStep;
    zoomBy(receiver, pixels * (isPinch ? zoomPerPinchPixel : zoomPerPixel), "mouse");
  };

  const pinch = (event: GestureEvent): void => {
    const scaleBefore = event.type === "gesturestart" ? event.scale : lastScale;
    lastScale = event.scale;
    // On a touch screen these come for any two fingers, even when one of them is on a control.
    if (navigator.maxTouchPoints > 0 || !hasMouse(receiver, event)) return;
    event.preventDefault();
    zoomBy(receiver, Math.log(scaleBefore / event.scale), "mouse");
  };

  observeUntaken(receiver.camera, PointerEventTypes.POINTERWHEEL, scroll, cleanup);
  listen(canvasOf(receiver.camera), ["gesturestart", "gesturechange"], pinch, cleanup);
}
