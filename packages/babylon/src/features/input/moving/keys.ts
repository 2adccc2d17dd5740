import type { FeatureHost } from "../../../host/feature.js";
import { canvasOf, listen } from "../canvas.js";
import type { InputReceiver } from "../receiver.js";

/** Right, left, forward and back, twice each, then up and down. A key's index is its bit among those that are held. */
const codes = ["KeyD", "ArrowRight", "KeyA", "ArrowLeft", "KeyW", "ArrowUp", "KeyS", "ArrowDown", "KeyE", "KeyQ"];

const takesKeys = (view: InputReceiver): boolean => view.isListening() && !!view.setting("keys");

/** Returns a function to call each frame, which moves by the keys that are held. */
export function listenToKeys(receiver: InputReceiver, { system, camera, cleanup }: FeatureHost): () => void {
  const page = canvasOf(camera)?.ownerDocument.defaultView;
  let held = 0;
  const bitOf = ({ code }: KeyboardEvent): number => (codes.includes(code) ? 1 << codes.indexOf(code) : 0);
  const axis = (plus: number, minus: number): number => Math.sign(held & plus) - Math.sign(held & minus);

  const press = (event: KeyboardEvent): void => {
    // The path leads into a shadow root, where `target` stops at its host.
    const target = event.composedPath()[0] as HTMLElement;
    // A slider or a box to tick has a use for arrows, and none for letters.
    const isSpare = /^Key\w(range|checkbox|radio)$/.test(event.code + (target as HTMLInputElement).type);
    const isTyping = target.isContentEditable || (!isSpare && /^(INPUT|TEXTAREA|SELECT)$/.test(target.tagName));
    // macOS reports no release of a key while Meta is held.
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) held = 0;
    else if (bitOf(event) && takesKeys(receiver) && (receiver.views().find(takesKeys) ?? receiver) === receiver) {
      held |= bitOf(event);
      event.preventDefault();
      system.look(0, 0, "mouse");
    }
  };

  listen(page, ["keydown"], press, cleanup);
  // Captured, so that a control which keeps its keys to itself cannot leave one stuck.
  listen<KeyboardEvent>(page, ["keyup"], (event) => (held &= ~bitOf(event)), cleanup, true);
  // A context menu swallows releases too.
  listen(page, ["blur", "contextmenu"], (event) => event.defaultPrevented || (held = 0), cleanup);

  return () => {
    if (held && takesKeys(receiver)) system.move(axis(0x3, 0xc), axis(0x30, 0xc0), axis(0x100, 0x200));
  };
}
