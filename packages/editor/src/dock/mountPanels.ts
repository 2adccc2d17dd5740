import type { Workspace } from "../model/workspace.js";
import { mountCodeEditor } from "../panels/code/codeEditor.js";
import { mountDebugging } from "../panels/debugging/debugging.js";
import { mountFiles } from "../panels/files/files.js";
import { mountHistory } from "../panels/files/history.js";
import { mountForm } from "../panels/form/mountForm.js";
import { mountGraph } from "../panels/graph/graph.js";
import { mountHandles } from "../panels/handles/handles.js";
import { mountParameters } from "../panels/parameters/mountParameters.js";
import { mountRecording } from "../panels/recording/recording.js";
import { Mount } from "../ui/mount.js";
import widgetStyle from "../ui/widgets/widgets.css?inline";

/** Fills the host's places. The panels that show an asset are mounted anew whenever another is opened. */
export function mountPanels(workspace: Workspace, mount: Mount): void {
  mount.style(widgetStyle);
  const { show, showFreeView } = mountDebugging(workspace, mount);
  const takeRecording = mountRecording(workspace, mount, show);

  let ofAsset: Mount | undefined;
  const showAsset = (): void => {
    ofAsset?.dispose();
    if (!workspace.edited) return;
    ofAsset = new Mount(workspace.host);
    mountHistory(workspace, ofAsset);
    mountGraph(workspace, ofAsset);
    mountCodeEditor(workspace, ofAsset);
    mountForm(workspace, ofAsset);
    mountParameters(workspace, ofAsset);
    mountHandles(workspace, ofAsset, showFreeView);
    mountFiles(workspace, ofAsset, takeRecording);
  };
  mount.observe(workspace.onOpened, showAsset);
  mount.onDispose(() => ofAsset?.dispose());
  showAsset();
}
