import type { Workspace } from "../model/workspace.js";
import { element } from "../ui/dom.js";
import type { Mount } from "../ui/mount.js";

/** Names the file that the open asset came from, if it came from one, and says whether it is saved. */
export function fileStatus(workspace: Workspace, mount: Mount): HTMLElement {
  const [name, state] = [element("span", {}), element("b", {})];
  const status = element("span", { className: "file-status", role: "status", hidden: true }, name, state);
  const show = (): void => {
    const { edited } = workspace;
    status.hidden = !edited?.file;
    if (!edited?.file) return;
    status.title = edited.file.name;
    name.textContent = edited.file.name.split("/").at(-1)!;
    state.textContent = edited.isChanged ? "Not saved" : "Saved";
    status.classList.toggle("unsaved", edited.isChanged);
  };
  mount.observe(workspace.onOpened, show);
  mount.observe(workspace.onEdited, show);
  return status;
}
