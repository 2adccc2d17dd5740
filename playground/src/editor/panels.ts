import { mountPanels as mountEditorPanels } from "../../../packages/editor/src/dock/mountPanels.js";
import { Mount } from "../../../packages/editor/src/ui/mount.js";
import { mountDragTarget } from "./dragTarget/dragTarget.js";
import { mountShare } from "./files/share.js";
import { mountOwnLevel } from "./ownLevel/ownLevel.js";
import { mountSnippet } from "./snippet/snippet.js";
import { mountSurvey } from "./survey/surveyButton.js";
import { mountTime } from "./time/time.js";
import type { Workspace } from "./workspace.js";

/** Fills the page's places with the editor and the playground's own tools. It is loaded only when they are shown. */
export function mountPanels(workspace: Workspace): void {
  const mount = new Mount(workspace.host);
  mountTime(workspace);
  mountDragTarget(workspace);
  mountOwnLevel(workspace);
  mountEditorPanels(workspace, mount);
  mountSurvey(workspace);
  mountShare(workspace, mount);
  mountSnippet(workspace);
}
