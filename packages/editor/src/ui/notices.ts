import type { Workspace } from "../model/workspace.js";
import { button, element } from "./dom.js";
import type { Mount } from "./mount.js";

const NOTICE_SECONDS = 4;

/** Shows the workspace's newest notice. */
export function mountNotices(workspace: Workspace, mount: Mount): void {
  let timer: number | undefined;
  const place = workspace.host.place("notices");
  const clear = (): void => {
    clearTimeout(timer);
    place.replaceChildren();
  };
  mount.observe(workspace.onNotice, ({ message, isWarning }) => {
    clear();
    const className = isWarning ? "notice warning" : "notice";
    place.append(element("div", { className }, element("span", {}, message), button("×", "Close", clear)));
    if (!isWarning) timer = window.setTimeout(clear, NOTICE_SECONDS * 1000);
  });
  mount.onDispose(clear);
}
