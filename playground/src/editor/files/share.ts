import { showDialog } from "../../../../packages/editor/src/ui/dialog.js";
import { button, element, messageOf } from "../../../../packages/editor/src/ui/dom.js";
import type { Mount } from "../../../../packages/editor/src/ui/mount.js";
import { slot } from "../slot.js";
import type { Workspace } from "../workspace.js";
import { createShareLink } from "./shareLink.js";

export function mountShare(workspace: Workspace, mount: Mount): void {
  const shareButton = button("Share", "Copy a link that holds the asset and its scene", () => share(workspace, mount));
  shareButton.className = "primary";
  slot("sharing").append(shareButton);
}

async function share(workspace: Workspace, mount: Mount): Promise<void> {
  const { text, issues } = workspace.document;
  const value = await createShareLink(location.href, workspace.levelName, text).catch((error: unknown) =>
    workspace.warn(messageOf(error)),
  );
  if (value === undefined) return;
  const field = element("input", { value, readOnly: true, ariaLabel: "Link" });
  const outcome = element("p", { role: "status" }, "Copy the link from here.");
  const faults = issues.length > 0 && " The asset has problems, and they go with it.";
  const note = element("p", {}, "The link itself holds the asset and names the scene. Nothing is uploaded.", faults);
  showDialog(mount, "Share", note, field, outcome);
  field.select();
  // The clipboard may be absent or refuse, and then the field is the way.
  await navigator.clipboard?.writeText(value).then(
    () => (outcome.textContent = "Copied to the clipboard."),
    () => undefined,
  );
}
