import { mountCodeEditor } from "./code/codeEditor.js";
import { mountDebugging } from "./debugging/debugging.js";
import { button, slot } from "./dom.js";
import { mountFiles } from "./files/files.js";
import { mountSnippet } from "./snippet/snippet.js";
import { mountDragTarget } from "./dragTarget/dragTarget.js";
import { mountOwnLevel } from "./ownLevel/ownLevel.js";
import { mountTime } from "./time/time.js";
import { mountGraph } from "./graph/graph.js";
import { mountForm } from "./form/mountForm.js";
import { mountParameters } from "./parameters/mountParameters.js";
import { mountRecording } from "./recording/recording.js";
import type { Workspace } from "./workspace.js";

/** Fills the editor's places in the page. It is loaded only when they are shown. */
export function mountPanels(workspace: Workspace): void {
  mountHistory(workspace);
  const showSnapshots = mountDebugging(workspace);
  mountGraph(workspace);
  mountTime(workspace);
  mountDragTarget(workspace);
  mountOwnLevel(workspace);
  mountCodeEditor(workspace);
  mountForm(workspace);
  mountParameters(workspace);
  mountFiles(workspace, mountRecording(workspace, showSnapshots));
  mountSnippet(workspace);
}

function mountHistory({ document: asset }: Workspace): void {
  slot("history").append(
    button("Undo", "Undo (Ctrl+Z)", () => asset.undo()),
    button("Redo", "Redo (Ctrl+Shift+Z)", () => asset.redo()),
  );
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const isTyping = (event.target as Element).matches("input[type=text], input:not([type]), textarea");
    if (event.defaultPrevented || isTyping || !(event.ctrlKey || event.metaKey) || !"zy".includes(key)) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) asset.redo();
    else asset.undo();
  });
}
