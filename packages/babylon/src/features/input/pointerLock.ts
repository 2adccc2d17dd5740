import type { IPointerEvent } from "@babylonjs/core/Events/deviceInputEvents.js";
import { PointerEventTypes } from "@babylonjs/core/Events/pointerEvents.js";
import type { Cleanup } from "../../support/cleanup.js";
import { canvasOf, isLocked, listen, observeUntaken } from "./canvas.js";
import { withoutLeaps } from "./leaps.js";
import { hasMouse, type InputReceiver, takesPointer, turnByPixels } from "./receiver.js";

/** Locks the mouse on a click if the settings say so, and looks around with a locked mouse, whoever locked it. */
export function listenToLockedMouse(receiver: InputReceiver, cleanup: Cleanup): void {
  const { camera } = receiver;
  const canvas = canvasOf(camera);
  if (!canvas) return;
  const page = canvas.ownerDocument;
  const look = withoutLeaps((x, y) => turnByPixels(receiver, x, y, "mouse"));
  /** A lock that the game took is the game's to release. */
  let isOurs = false;
  let lastEvent: PointerEvent | null = null;

  const isWanted = (): boolean => receiver.input.pointerLock && takesPointer(receiver) && !cleanup.hasRun;

  const releaseIfUnwanted = (): void => {
    if (isOurs && !isWanted() && isLocked(camera)) page.exitPointerLock();
  };

  const request = async (event: IPointerEvent): Promise<void> => {
    if (event.pointerType !== "mouse" || !isWanted() || isLocked(camera) || !hasMouse(receiver, event)) return;
    isOurs = true;
    try {
      await canvas.requestPointerLock();
      releaseIfUnwanted();
    } catch {
      // Refused, as in a sandboxed frame or just after Escape. The press goes on as a drag.
      isOurs = false;
    }
  };

  const move = (event: PointerEvent): void => {
    // Also here, for a game that stops drawing while its menu is open.
    releaseIfUnwanted();
    // Babylon can report one event twice.
    if (event === lastEvent || event.pointerType !== "mouse" || !isLocked(camera) || !hasMouse(receiver, event)) return;
    lastEvent = event;
    for (const report of reportsIn(event)) look(report.movementX, report.movementY);
  };

  const scene = camera.getScene();
  const { POINTERDOWN, POINTERMOVE } = PointerEventTypes;
  observeUntaken(camera, POINTERDOWN, request, cleanup);
  cleanup.observe(scene.onPrePointerObservable, ({ event }) => move(event as PointerEvent), POINTERMOVE, true);
  cleanup.observe(scene.onAfterRenderObservable, releaseIfUnwanted);
  listen(page, ["pointerlockchange", "pointerlockerror"], () => (isOurs &&= isLocked(camera)), cleanup);
  cleanup.add(releaseIfUnwanted);
}

/** Browsers merge a frame's reports into one event, so that in a long frame an honest move would look like a leap. */
function reportsIn(event: PointerEvent): PointerEvent[] {
  const reports = event.getCoalescedEvents?.() ?? [];
  const addUp = (axis: "movementX" | "movementY"): boolean =>
    Math.abs(reports.reduce((rest, report) => rest - report[axis], event[axis])) < 1e-3;
  return addUp("movementX") && addUp("movementY") ? reports : [event];
}
