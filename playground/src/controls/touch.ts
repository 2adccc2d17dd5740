import type { Action } from "./action.js";
import { pushStick, type Controls } from "./controls.js";

const DEAD_ZONE = 0.12;

/** A stick and a button for each action. They are elements of their own, so a finger on the canvas still looks. */
export function createTouchControls(controls: Controls): HTMLElement[] {
  const buttons = document.createElement("div");
  buttons.className = "buttons";
  for (const action of controls.actions) if (action.button !== "never") buttons.append(createButton(controls, action));
  return [createStick(controls), buttons];
}

function createStick(controls: Controls): HTMLElement {
  const stick = controls.addStick();
  const base = document.createElement("div");
  base.className = "stick touch-only";
  const knob = base.appendChild(document.createElement("div"));

  const place = (x: number, y: number): void => {
    pushStick(stick, x, -y, DEAD_ZONE);
    const reach = 75 / Math.max(Math.hypot(x, y), 1);
    knob.style.translate = `${x * reach}% ${y * reach}%`;
  };
  const move = ({ clientX, clientY }: PointerEvent): void => {
    const { left, top, width } = base.getBoundingClientRect();
    const radius = width / 2;
    place((clientX - left) / radius - 1, (clientY - top) / radius - 1);
  };
  trackPointer(base, { down: move, move, up: () => place(0, 0) });
  return base;
}

function createButton(controls: Controls, action: Action): HTMLElement {
  const button = document.createElement("button");
  button.textContent = action.label;
  button.classList.toggle("touch-only", action.button !== "always");

  let isDown = false;
  const set = (value: boolean): void => {
    isDown = value;
    controls.hold(action, "button", isDown);
    button.classList.toggle("down", isDown);
    if (action.latches) button.ariaPressed = String(isDown);
  };
  const down = (): void => set(!(action.latches && isDown));
  const up = (): void => set(Boolean(action.latches) && isDown);
  trackPointer(button, { down, up });
  // A click from the keyboard or a screen reader comes with no pointer.
  button.addEventListener("click", (event) => {
    if (event.detail !== 0 || (event as PointerEvent).pointerType) return;
    down();
    up();
  });
  return button;
}

interface PointerHandlers {
  down(event: PointerEvent): void;
  move?(event: PointerEvent): void;
  up(): void;
}

/** Follows one pointer at a time, from its press on the element to wherever it lets go. */
function trackPointer(element: HTMLElement, { down, move, up }: PointerHandlers): void {
  let pointerId: number | undefined;
  element.addEventListener("pointerdown", (event) => {
    if (pointerId !== undefined) return;
    pointerId = event.pointerId;
    element.setPointerCapture(pointerId);
    down(event);
  });
  element.addEventListener("pointermove", (event) => event.pointerId === pointerId && move?.(event));
  for (const type of ["pointerup", "pointercancel", "lostpointercapture"] as const) {
    element.addEventListener(type, (event) => {
      if (event.pointerId !== pointerId) return;
      pointerId = undefined;
      up();
    });
  }
  // The keys stay with the game view, and a long press opens no menu.
  for (const type of ["mousedown", "contextmenu"]) element.addEventListener(type, (event) => event.preventDefault());
}
