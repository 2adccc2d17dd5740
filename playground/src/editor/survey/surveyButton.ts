import { button, messageOf } from "../../../../packages/editor/src/ui/dom.js";
import { slot } from "../slot.js";
import type { Workspace } from "../workspace.js";
import type { SurveyPanel } from "./panel.js";

/** The button. All the rest of the survey is loaded when it is first pressed. */
export function mountSurvey(workspace: Workspace): void {
  let panel: Promise<SurveyPanel> | undefined;
  const run = async (): Promise<void> => {
    try {
      (await (panel ??= import("./panel.js").then(({ SurveyPanel }) => new SurveyPanel(workspace)))).run();
    } catch (error) {
      panel = undefined;
      workspace.warn(`The survey could not start. ${messageOf(error)}`);
    }
  };
  slot("surveying").append(button("Survey", "Find the places in this level where the camera goes wrong", run));
}
