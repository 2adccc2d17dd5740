import type { Mount } from "../ui/mount.js";

const ALWAYS_KEPT = [
  ...["keypress", "beforeinput", "input", "copy", "cut", "paste", "wheel", "click", "dblclick", "auxclick"],
  ...["contextmenu", "selectstart", "dragover", "drop", "touchstart", "touchmove", "touchend", "touchcancel"],
] as (keyof WindowEventMap)[];

/**
 * Stops the editor's input from bubbling out to the game. A key or a button that went down in the game is let through
 * when it comes up over the editor, or the game would think that it is still held.
 */
export function keepInput(root: ShadowRoot, mount: Mount): void {
  const keep = (event: Event): void => event.stopPropagation();
  const isOurs = (event: Event): boolean => event.target === root.host;
  for (const type of [...ALWAYS_KEPT, "keydown", "pointerdown", "mousedown"] as const) mount.listen(root, type, keep);

  const ownKeys = new Set<string>();
  const noteKey = (event: KeyboardEvent): void => {
    if (!event.repeat) ownKeys[isOurs(event) ? "add" : "delete"](event.code);
  };
  mount.listen(window, "keydown", noteKey, true);
  mount.listen(root, "keyup", (event) => ownKeys.has(event.code) && keep(event));

  // The browser sends an undo from anywhere in the page to the field that was last typed in.
  const refuseUndo = (event: InputEvent): void => {
    if (root.activeElement || !event.inputType.startsWith("history")) return;
    event.preventDefault();
    keep(event);
  };
  mount.listen(root, "beforeinput", refuseUndo, true);

  let isOwnPress = false;
  const notePress = (event: PointerEvent): void => {
    isOwnPress = isOurs(event);
    // A game that cancels the press would otherwise leave the keyboard with the editor.
    if (!isOwnPress) (root.activeElement as HTMLElement | null)?.blur();
  };
  mount.listen(window, "pointerdown", notePress, true);
  for (const type of ["pointerup", "pointercancel", "mouseup"] as const) {
    mount.listen(root, type, (event) => isOwnPress && keep(event));
  }
  for (const type of ["pointermove", "mousemove"] as const) {
    mount.listen(root, type, (event) => (isOwnPress || event.buttons === 0) && keep(event));
  }
}
