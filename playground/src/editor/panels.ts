import { mountCodeEditor } from "../../../packages/editor/src/panels/code/codeEditor.js";
import { mountDebugging } from "../../../packages/editor/src/panels/debugging/debugging.js";
import { button, slot } from "../../../packages/editor/src/ui/dom.js";
import { mountFiles } from "../../../packages/editor/src/panels/files/files.js";
import { mountSnippet } from "./snippet/snippet.js";
import { mountDragTarget } from "./dragTarget/dragTarget.js";
import { mountOwnLevel } from "./ownLevel/ownLevel.js";
import { mountTime } from "./time/time.js";
import { mountGraph } from "../../../packages/editor/src/panels/graph/graph.js";
import { mountForm } from "../../../packages/editor/src/panels/form/mountForm.js";
import { mountParameters } from "../../../packages/editor/src/panels/parameters/mountParameters.js";
import { mountRecording } from "../../../packages/editor/src/panels/recording/recording.js";
import type { Workspace } from "../../../packages/editor/src/model/workspace.js";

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
