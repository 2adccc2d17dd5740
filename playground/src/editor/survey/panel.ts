import { button, element } from "../../../../packages/editor/src/ui/dom.js";
import { Mount } from "../../../../packages/editor/src/ui/mount.js";
import type { Place, Survey } from "../../../../packages/survey/src/result.js";
import { slot } from "../slot.js";
import type { Workspace } from "../workspace.js";
import { jobFor, walkerOf } from "./job.js";
import { rowFor, summaryOf } from "./list.js";
import type { Answer } from "./messages.js";
import { Paint } from "./paint.js";
import "./survey.css";
import { goTo, onGroundClicked, watch } from "./visit.js";

/** Runs a survey, and shows its progress and then its places. */
export class SurveyPanel {
  private readonly status = element("p", { role: "status" });
  private readonly progress = element("progress", { ariaLabel: "Survey" });
  private readonly stale = element("p", { className: "stale" }, "The asset has changed since. Survey again.");
  private readonly notes = element("p", { className: "notes" });
  private readonly list = element("ol");
  private readonly closer = button("Close", "Put the survey away", () => this.close());
  private readonly section = element(
    "section",
    { id: "survey-panel", className: "editor panel", ariaLabel: "Survey" },
    element("div", { className: "bar" }, element("h2", {}, "Survey"), this.progress, this.closer),
    element("div", { className: "content" }, this.stale, this.status, this.notes, this.list),
  );
  /** Holds all that belongs to the present survey. */
  private mount: Mount | undefined;
  private paint: Paint | undefined;

  constructor(private readonly workspace: Workspace) {}

  /** Starts afresh, in place of any survey that is running or shown. */
  run(): void {
    this.close();
    const { workspace } = this;
    const { game, document } = workspace;
    if (!workspace.isRunning) return workspace.warn("The level is still loading.");
    const walker = walkerOf(game);
    const { title, whyNoSurvey } = game.level;
    if (whyNoSurvey || !walker)
      return workspace.warn(`"${title}" cannot be surveyed. ${whyNoSurvey ?? "It has no character."}`);
    const job = jobFor(workspace, walker);
    const { goodText } = document;

    const mount = (this.mount = new Mount(workspace.host));
    const worker = new Worker(new URL("./survey.worker.ts", import.meta.url), { type: "module" });
    mount.onDispose(() => worker.terminate());
    const showStale = (): void => {
      this.stale.hidden = document.goodText === goodText;
      this.paint?.dim(!this.stale.hidden);
      workspace.host.redraw();
    };
    const take = (answer: Answer): void => {
      if ("share" in answer) return this.showStatus(`${answer.doing}…`, answer.share);
      worker.terminate();
      if ("failure" in answer) return this.showStatus(answer.failure);
      this.showResult(answer.survey, mount);
      showStale();
    };
    mount.listen(worker, "message", ({ data }) => take(data));
    mount.listen(worker, "error", ({ message }) => take({ failure: `The survey could not start. ${message ?? ""}` }));
    mount.observe(workspace.onEdited, showStale);
    mount.observe(game.scene.onDisposeObservable, () => this.clear());
    worker.postMessage(job);

    this.stale.hidden = true;
    this.showStatus("Starting…", 0);
    slot("transport").after(this.section);
  }

  private close(): void {
    if (!this.mount) return;
    this.clear();
    this.workspace.host.redraw();
  }

  private clear(): void {
    this.mount?.dispose();
    this.paint?.dispose();
    this.mount = this.paint = undefined;
    this.section.remove();
    this.notes.replaceChildren();
    this.list.replaceChildren();
  }

  /** With a share, the survey is still running. */
  private showStatus(text: string, share?: number): void {
    if (this.status.textContent !== text) this.status.textContent = text;
    this.progress.hidden = share === undefined;
    this.progress.value = share ?? 1;
    this.closer.textContent = share === undefined ? "Close" : "Cancel";
  }

  private showResult(survey: Survey, mount: Mount): void {
    const { workspace } = this;
    const [{ places }] = survey.findings;
    const paint = (this.paint = new Paint(workspace.game.scene, survey));
    const choose = (index: number, action: (workspace: Workspace, place: Place) => void): void => {
      rows.forEach((row, other) => (row.ariaCurrent = String(other === index)));
      if (!workspace.host.isStacked) rows[index].scrollIntoView({ block: "nearest" });
      action(workspace, places[index]);
    };
    const rows = places.map((place, index) =>
      rowFor(
        place,
        index + 1,
        () => choose(index, goTo),
        () => choose(index, watch),
      ),
    );
    onGroundClicked(workspace.game, mount, (x, y) => {
      const index = paint.placeAt(x, y);
      if (index >= 0) choose(index, goTo);
    });
    this.showStatus(summaryOf(survey));
    this.notes.textContent = survey.notes.join(" ");
    this.list.replaceChildren(...rows);
  }
}
