import type { Workspace } from "../../model/workspace.js";
import { button } from "../../ui/dom.js";
import type { Mount } from "../../ui/mount.js";

/** Undo and Redo, with their shortcuts. */
export function mountHistory({ document: asset, host }: Workspace, mount: Mount): void {
  mount.fill(
    "history",
    button("Undo", "Undo (Ctrl+Z)", () => asset.undo()),
    button("Redo", "Redo (Ctrl+Shift+Z)", () => asset.redo()),
  );
  mount.listen(host.inputArea, "keydown", (event) => {
    const key = event.key.toLowerCase();
    const isTyping = (event.target as Element).matches("input[type=text], input:not([type]), textarea");
    if (event.defaultPrevented || isTyping || !(event.ctrlKey || event.metaKey) || !"zy".includes(key)) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) asset.redo();
    else asset.undo();
  });
}
