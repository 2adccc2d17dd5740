import { messageOf } from "../../../../packages/editor/src/ui/dom.js";
import { FORMAT } from "../../../../packages/survey/src/report/handover.js";
import type { Workspace } from "../workspace.js";

/** Opens the places that a survey's report hands over, if one has opened this tab. */
export function takeReportedPlaces(workspace: Workspace, openEditor: () => Promise<void>): void {
  const report: Window | null = window.opener;
  if (!report) return;
  // A report that was opened as a file has no origin to name.
  const answer = (state: string, problem?: string): void => report.postMessage({ format: FORMAT, state, problem }, "*");
  const take = async (message: Record<string, unknown>): Promise<void> => {
    try {
      const [{ openPlace }] = await Promise.all([import("./openPlace.js"), openEditor()]);
      await openPlace(workspace, message);
      answer("opened");
    } catch (error) {
      const problem = messageOf(error).slice(0, 400);
      workspace.warn(`The report's place cannot be opened. ${problem}`);
      answer("failed", problem);
    }
  };
  let queue = Promise.resolve();
  addEventListener("message", ({ source, data }) => {
    if (source !== report || data?.format !== FORMAT) return;
    if (data.version === undefined) answer("ready");
    else queue = queue.then(() => take(data));
  });
}
