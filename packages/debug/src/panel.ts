import type { Cleanup } from "../../babylon/src/support/cleanup.js";
import type { CameraSnapshot } from "../../core/src/tooling/snapshot.js";
import { element, setText } from "./dom.js";
import type { History } from "./history.js";
import { Plot, QUANTITIES } from "./plots.js";
import { fixed, type Row, showRows } from "./rows.js";
import { contextRows, directorRows, layerRows, nodeRows } from "./sections.js";

interface PanelState {
  history: History;
  isLive: boolean;
  isFree: boolean;
}

/** Figures that change faster than this cannot be read. */
const REFRESH_MILLISECONDS = 66;

/** The box of figures and plots. Only its open sections are kept up to date. */
export class Panel {
  private readonly status = element("span", "status");
  private readonly freeButton = element("button", "", "Free view");
  private readonly root = element("details", "panel", element("summary", "", "Camera", this.status, this.freeButton));
  private readonly sections: { details: HTMLDetailsElement; draw(history: History): void }[] = [];
  private state: PanelState | undefined;
  private isStale = false;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(parent: HTMLElement, historyTime: number, toggleFreeView: () => unknown, cleanup: Cleanup) {
    const dock = element("div", "dock", this.root);
    dock.part.add("dock");
    this.root.part.add("panel");
    parent.append(dock);
    this.root.open = true;
    this.root.addEventListener("toggle", () => cleanup.hasRun || this.draw(), true);
    this.freeButton.title = "Drag to orbit, right-drag to pan, scroll to zoom, double-click to reset";
    this.freeButton.onclick = toggleFreeView;
    cleanup.add(() => clearTimeout(this.timer));

    this.addRows("Contexts", contextRows, false);
    this.addRows("Director", directorRows, true);
    this.addRows("Layers", layerRows, true);
    const body = element("div", "body plots");
    const plots = QUANTITIES.map((quantity) => new Plot(body, quantity, historyTime));
    this.addSection("Plots", body, true, (history) => plots.forEach((plot) => plot.draw(history)));
    this.addRows("Nodes", nodeRows, true);
  }

  /** Where it lies, in the pixels of another element. */
  boxOver(other: Element): DOMRect {
    const [{ x, y, width, height }, origin] = [this.root, other].map((each) => each.getBoundingClientRect());
    return new DOMRect(x - origin.x, y - origin.y, width, height);
  }

  /** Draws at once, or a moment later if it has only just drawn. */
  update(state: PanelState): void {
    this.state = state;
    this.freeButton.ariaPressed = String(state.isFree);
    this.isStale = this.timer !== undefined;
    if (this.isStale) return;
    this.draw();
    this.timer = setTimeout(() => {
      this.timer = undefined;
      if (this.isStale && this.state) this.update(this.state);
    }, REFRESH_MILLISECONDS);
  }

  private draw(): void {
    if (!this.state) return;
    const { history, isLive } = this.state;
    setText(this.status, `${isLive ? "live" : "recorded"}, ${fixed(history[history.length - 1].time, 2)} s`);
    for (const { details, draw } of this.sections) if (this.root.open && details.open) draw(history);
  }

  private addRows(name: string, rowsOf: (now: CameraSnapshot) => Row[], isOpen: boolean): void {
    const body = element("div", "body");
    this.addSection(name, body, isOpen, (history) => showRows(body, rowsOf(history[history.length - 1])));
  }

  private addSection(name: string, body: HTMLElement, isOpen: boolean, draw: (history: History) => void): void {
    const details = element("details", "section", element("summary", "", name), body);
    details.open = isOpen;
    this.root.append(details);
    this.sections.push({ details, draw });
  }
}
