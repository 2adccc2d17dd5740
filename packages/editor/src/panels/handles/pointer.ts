import { PointerEventTypes } from "@babylonjs/core/Events/pointerEvents.js";
import type { Mount } from "../../ui/mount.js";
import type { HandleLayer } from "./handleLayer.js";
import type { Sight } from "./sight.js";

const { POINTERDOWN, POINTERMOVE, POINTERUP } = PointerEventTypes;

export interface Shown {
  readonly layer: HandleLayer;
  readonly sight: Sight;
  /** The elements that take the pointer over the picture. */
  readonly surfaces: readonly EventTarget[];
}

/**
 * Gives the handles the pointer ahead of the game and the free view, which hear nothing of a press on a handle.
 * `onHeld` is told when one is taken and let go.
 */
export function routePointer(mount: Mount, shownNow: () => Shown | undefined, onHeld: (isHeld: boolean) => void): void {
  let held: (Shown & { pointerId: number }) | undefined;
  let wasOurs = false;
  const shownUnder = (event: PointerEvent): Shown | undefined => {
    const shown = shownNow();
    return !document.pointerLockElement && shown?.surfaces.includes(event.composedPath()[0]) ? shown : undefined;
  };
  const tell = (type: number, event: PointerEvent, { layer, sight }: Shown): boolean =>
    layer.point(type, event, sight.rayAt(event));
  const keep = (event: Event): void => {
    event.stopPropagation();
    event.preventDefault();
  };

  const press = (event: PointerEvent): void => {
    if (held) return;
    const shown = event.button === 0 ? shownUnder(event) : undefined;
    wasOurs = !!shown && tell(POINTERDOWN, event, shown);
    if (!shown || !wasOurs) return;
    keep(event);
    held = { ...shown, pointerId: event.pointerId };
    (event.composedPath()[0] as Element).setPointerCapture(event.pointerId);
    onHeld(true);
  };
  const move = (event: PointerEvent): void => {
    const isHeld = held?.pointerId === event.pointerId;
    if (isHeld) keep(event);
    const shown = isHeld ? held : event.buttons === 0 && shownUnder(event);
    if (shown && shown.layer === shownNow()?.layer) tell(POINTERMOVE, event, shown);
  };
  const release = (event: PointerEvent): void => {
    if (held?.pointerId !== event.pointerId) return;
    keep(event);
    if (held.layer === shownNow()?.layer) tell(POINTERUP, event, held);
    held.layer.endDrag();
    held = undefined;
    onHeld(false);
  };
  // The pointer stays ours until it is let go, so that the game gets no half of a press.
  const cancel = (event: KeyboardEvent): void => {
    if (!held || event.key !== "Escape") return;
    keep(event);
    held.layer.cancelDrag();
  };

  mount.listen(window, "keydown", cancel, true);
  mount.listen(window, "pointerdown", press, true);
  mount.listen(window, "pointermove", move, true);
  for (const type of ["pointerup", "pointercancel"] as const) mount.listen(window, type, release, true);
  // A click would capture the mouse in many games. One that a key made has no `detail`.
  for (const type of ["click", "dblclick"] as const) {
    mount.listen(window, type, (event) => wasOurs && event.detail > 0 && keep(event), true);
  }
}
