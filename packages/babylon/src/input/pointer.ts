import type { IPointerEvent } from "@babylonjs/core/Events/deviceInputEvents.js";
import { PointerEventTypes } from "@babylonjs/core/Events/pointerEvents.js";
import type { Cleanup } from "../cleanup.js";
import { isInView } from "../view.js";
import { takesPointer, turn, type InputReceiver } from "./receiver.js";

interface Drag {
  readonly pointerId: number;
  x: number;
  y: number;
}

/** Looks around with a drag that starts in the camera's view. It goes on wherever the pointer then goes. */
export function listenToDrags(receiver: InputReceiver, cleanup: Cleanup): void {
  const scene = receiver.camera.getScene();
  let drag: Drag | null = null;

  const start = (event: IPointerEvent): void => {
    const isAnotherPointer = drag && drag.pointerId !== event.pointerId;
    if (isAnotherPointer || !takesPointer(receiver) || !isInView(receiver.camera, event)) return;
    drag = { pointerId: event.pointerId, x: event.clientX, y: event.clientY };
  };

  const move = (event: IPointerEvent): void => {
    if (!drag || drag.pointerId !== event.pointerId) return;
    // No button is down if the release happened where the page could not see it.
    if (event.buttons === 0 || !takesPointer(receiver)) {
      drag = null;
      return;
    }
    const { sensitivity } = receiver.input;
    turn(receiver, (event.clientX - drag.x) * sensitivity[0], (event.clientY - drag.y) * sensitivity[1]);
    drag.x = event.clientX;
    drag.y = event.clientY;
  };

  const end = (event: IPointerEvent): void => {
    if (drag && drag.pointerId === event.pointerId && !event.buttons) drag = null;
  };

  // A press that Babylon GUI takes never reaches `onPointerObservable`. Moves and releases are read ahead of the GUI,
  // so that crossing a control does not break a drag.
  const { POINTERDOWN, POINTERMOVE, POINTERUP } = PointerEventTypes;
  cleanup.observe(scene.onPointerObservable, ({ event }) => start(event as IPointerEvent), POINTERDOWN);
  cleanup.observe(scene.onPrePointerObservable, ({ event }) => move(event as IPointerEvent), POINTERMOVE, true);
  cleanup.observe(scene.onPrePointerObservable, ({ event }) => end(event as IPointerEvent), POINTERUP, true);
}
