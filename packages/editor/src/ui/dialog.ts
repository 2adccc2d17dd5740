import { button, type Child, element } from "./dom.js";
import type { Mount } from "./mount.js";

/** Shows a dialog until it is closed: by its button, by Esc or by a click beside it. */
export function showDialog(mount: Mount, title: string, ...content: Child[]): HTMLDialogElement {
  const close = button("Close", "Close (Esc)", () => dialog.close());
  const dialog: HTMLDialogElement = element(
    "dialog",
    { className: "editor files-dialog", ariaLabel: title, onclose: () => dialog.remove() },
    element("div", {}, element("header", {}, element("h2", {}, title), close), ...content),
  );
  dialog.addEventListener("pointerdown", ({ target }) => target === dialog && dialog.close());
  mount.fill("dialogs", dialog);
  dialog.showModal();
  return dialog;
}
