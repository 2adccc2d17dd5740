import type { Controls } from "./controls.js";

const FORWARD = ["KeyW", "ArrowUp"];
const BACK = ["KeyS", "ArrowDown"];
const LEFT = ["KeyA", "ArrowLeft"];
const RIGHT = ["KeyD", "ArrowRight"];
const RIGHT_BUTTON = 2;

/** Reads the keys and the right mouse button while the game view has focus. */
export function listenToKeyboard(controls: Controls, canvas: HTMLCanvasElement, signal: AbortSignal): void {
  const { actions } = controls;
  const stick = controls.addStick();
  const bound = new Set([FORWARD, BACK, LEFT, RIGHT, ...actions.map(({ keys }) => keys)].flat());
  const held = new Set<string>();
  const push = (keys: string[]): number => Number(keys.some((key) => held.has(key)));

  const setKey = (code: string, isDown: boolean): void => {
    if (isDown) held.add(code);
    else held.delete(code);
    stick.right = push(RIGHT) - push(LEFT);
    stick.forward = push(FORWARD) - push(BACK);
    for (const action of actions) if (action.keys.includes(code)) controls.hold(action, code, isDown);
  };
  const setMouse = (buttons: number): void => {
    for (const action of actions) if (action.rightMouse) controls.hold(action, "mouse", (buttons & RIGHT_BUTTON) !== 0);
  };
  const press = (event: KeyboardEvent): void => {
    if (!bound.has(event.code) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    setKey(event.code, true);
  };
  const releaseAll = (): void => {
    for (const code of held) setKey(code, false);
    setMouse(0);
  };

  canvas.addEventListener("keydown", press, { signal });
  canvas.addEventListener("keyup", (event) => setKey(event.code, false), { signal });
  canvas.addEventListener("blur", releaseAll, { signal });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
  canvas.addEventListener("pointerdown", () => canvas.focus(), { signal });
  // A second button, pressed while one is held, comes as a move.
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const) {
    canvas.addEventListener(type, (event) => setMouse(event.buttons), { signal });
  }
  canvas.focus();
}
