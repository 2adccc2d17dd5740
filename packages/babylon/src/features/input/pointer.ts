import type { IPointerEvent } from "@babylonjs/core/Events/deviceInputEvents.js";
import { PointerEventTypes } from "@babylonjs/core/Events/pointerEvents.js";
import { isInView } from "../../camera/view.js";
import type { Cleanup } from "../../support/cleanup.js";
import { canvasOf, isLocked, listen, observeUntaken } from "./canvas.js";
import {
  type Drag,
  dragsGround,
  hasButton,
  type InputReceiver,
  takesPointer,
  turnByPixels,
  zoomBy,
} from "./receiver.js";

/** In pixels. Fingers that meet would otherwise zoom without end. */
const smallestSpan = 10;
/** In pixels. A click that slips this far does not drag the ground, which would stop the view from following. */
const slip = 4;
const rightButton = 2;

/**
 * Looks around with a drag, and zooms with two fingers. Only pointers that were pressed in the camera's view count,
 * wherever they then go.
 */
export function listenToDrags(receiver: InputReceiver, cleanup: Cleanup): void {
  const { camera, drags, setting } = receiver;
  /** Oldest first. Any after the second are only followed, to take over without a jump. */
  const fingers = (): Drag[] => [...drags.values()].filter((drag) => drag.type === "touch");

  /** Windows opens the menu on release, which may be outside the view. */
  let hadLastPress = false;

  const start = (event: IPointerEvent): void => {
    hadLastPress = takesPointer(receiver) && isInView(camera, event);
    if (!hadLastPress) return;
    drags.set(event.pointerId, { type: event.pointerType, buttons: event.buttons, x: event.clientX, y: event.clientY });
  };

  const move = (event: IPointerEvent): void => {
    const drag = drags.get(event.pointerId);
    if (!drag) return;
    const isMouse = drag.type === "mouse";
    // No button is down if the release happened where the page could not see it.
    const isLost = event.buttons === 0 && event.type !== "pointerup";
    if (isLost || !takesPointer(receiver) || (isMouse && isLocked(camera))) {
      drags.delete(event.pointerId);
      return;
    }
    const [first, second] = drag.type === "touch" ? fingers() : [];
    const other = drag === first ? second : drag === second ? first : undefined;
    drag.hasMoved ||=
      !!other || !dragsGround(receiver, drag) || Math.hypot(event.clientX - drag.x, event.clientY - drag.y) > slip;
    if (!drag.hasMoved) return;
    const spanBefore = other ? span(drag, other) : 0;
    const buttons = isMouse && setting("lookButtons");
    const isTaken = (second && !other) || receiver.pan?.(drag, event, other);
    if (!isTaken && !other && (!buttons || hasButton(buttons, drag.buttons))) {
      turnByPixels(receiver, event.clientX - drag.x, event.clientY - drag.y, isMouse ? "mouse" : "touch");
    }
    drag.buttons = event.buttons;
    drag.x = event.clientX;
    drag.y = event.clientY;
    if (other) zoomBy(receiver, Math.log(spanBefore / span(drag, other)), "touch");
  };

  const keepMenuShut = (event: MouseEvent): void => {
    const isTaken = hasButton(setting("lookButtons"), rightButton) || hasButton(setting("panButtons"), rightButton);
    if (isTaken && hadLastPress && takesPointer(receiver)) event.preventDefault();
  };

  const end = (event: Pick<IPointerEvent, "pointerId">): boolean => drags.delete(event.pointerId);

  // Moves and releases are read ahead of Babylon GUI, so that crossing a control does not break a drag.
  const { onPrePointerObservable } = camera.getScene();
  const { POINTERDOWN, POINTERMOVE, POINTERUP } = PointerEventTypes;
  observeUntaken(camera, POINTERDOWN, start, cleanup);
  cleanup.observe(onPrePointerObservable, ({ event }) => move(event as IPointerEvent), POINTERMOVE, true);
  cleanup.observe(onPrePointerObservable, ({ event }) => event.buttons || end(event as IPointerEvent), POINTERUP, true);

  // Babylon does not report every way that a drag can end, and a forgotten finger would turn each look into a pinch.
  const canvas = canvasOf(camera);
  listen<PointerEvent>(canvas, ["pointerup", "pointercancel", "lostpointercapture"], end, cleanup);
  for (const target of [canvas, canvas?.ownerDocument.defaultView]) {
    listen(target, ["blur"], () => drags.clear(), cleanup);
  }
  listen(canvas, ["contextmenu"], keepMenuShut, cleanup);
  // Keeps the page still on a canvas without `touch-action: none`, with no style to share between views or put back.
  listen(canvas, ["touchmove"], (event) => drags.size > 0 && event.cancelable && event.preventDefault(), cleanup);
}

function span(a: Drag, b: Drag): number {
  return Math.max(Math.hypot(a.x - b.x, a.y - b.y), smallestSpan);
}
