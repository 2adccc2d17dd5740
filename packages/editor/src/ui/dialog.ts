import { button, type Child, element } from "./dom.js";

/** Shows a dialog until it is closed: by its button, by Esc or by a click beside it. */
export function showDialog(title: string, ...content: Child[]): HTMLDialogElement {
  const close = button("Close", "Close (Esc)", () => dialog.close());
  const dialog: HTMLDialogElement = element(
    "dialog",
    { className: "editor files-dialog", ariaLabel: title, onclose: () => dialog.remove() },
    element("div", {}, element("header", {}, element("h2", {}, title), close), ...content),
  );
  dialog.addEventListener("pointerdown", ({ target }) => target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
