import type { PlaceName } from "../host.js";
import { button, element } from "../ui/dom.js";

const KEY_STEP = 24;

/** The frame that lies over a game, in a shadow root: its places, tabs and grips. */
export class Dock {
  readonly element: HTMLElement = document.createElement("camera-editor");
  readonly root: ShadowRoot = this.element.attachShadow({ mode: "open" });
  private readonly frame: HTMLElement;
  private readonly body: HTMLElement;
  private readonly header: HTMLElement;
  private readonly opener = button("Cameras", "Show the camera editor", () => {
    this.isFolded = false;
    this.body.focus();
  });

  constructor(onFolded: () => void) {
    const fold = button("»", "Fold the editor away", () => {
      this.isFolded = true;
      onFolded();
    });
    [fold.ariaLabel, this.opener.className] = [fold.title, "opener"];
    const group = (id: PlaceName, className = ""): HTMLElement =>
      element("div", { id, className: `group ${className}` });

    const upper = tabs({ graph: "Graph", code: "Text" });
    const lower = tabs({ form: "Selection", parameters: "Parameters" });
    const setSize = (name: string, pixels: number): void => this.frame.style.setProperty(name, `${pixels}px`);
    this.header = element("header", { className: "bar" }, element("h1", {}, "Cameras"), fold);
    // It takes the keyboard on a click anywhere in it, so that the keys do not go on to the game.
    this.body = element(
      "aside",
      { className: "dock", ariaLabel: "Camera editor", tabIndex: -1 },
      grip("vertical", "Width of the editor", (x) => setSize("--wanted-width", this.frame.clientWidth - x)),
      this.header,
      element("div", { className: "bar actions" }, group("files"), group("history", "push-right")),
      element("p", { className: "hint waiting" }, "The game has pushed no camera context yet."),
      upper,
      grip("horizontal", "Height of the graph and the text", (_, y) => setSize("--upper", y - upper.offsetTop)),
      lower,
      element("footer", { className: "bar" }, group("recording"), group("debugging", "push-right")),
    );
    const view = element("div", { id: "view" }, element("div", { id: "notices", role: "alert" }));
    const timeline = element("section", { id: "timeline", ariaLabel: "Recording", hidden: true });
    const controls = element(
      "div",
      { className: "editor" },
      this.body,
      timeline,
      this.opener,
      element("div", { id: "dialogs" }),
    );
    this.frame = element("div", { className: "frame" }, view, controls);
    this.root.append(this.frame);
  }

  get isFolded(): boolean {
    return this.frame.classList.contains("folded");
  }

  set isFolded(value: boolean) {
    this.frame.classList.toggle("folded", value);
  }

  place(name: PlaceName): HTMLElement {
    return this.root.getElementById(name)!;
  }

  addToHeader(control: HTMLElement): void {
    this.header.lastElementChild!.before(control);
  }
}

/** Panels that share a space. The tools of the one that is shown stand beside the tabs. */
function tabs(titles: Record<string, string>): HTMLElement {
  const pages = Object.entries(titles).map(([id, title], at) => {
    const tab = element("button", { type: "button", role: "tab", onclick: () => show(at) }, title);
    const tools = element("div", { id: `${id}-tools`, className: "group push-right" });
    const properties = { id: `${id}-panel`, className: "panel", role: "tabpanel", ariaLabel: title };
    const bar = element("div", { className: "bar" }, tools);
    return { tab, panel: element("section", properties, bar, element("div", { id, className: "content" })) };
  });
  const show = (shown: number): void =>
    pages.forEach(({ tab, panel }, at) => {
      tab.ariaSelected = String(at === shown);
      panel.hidden = at !== shown;
    });
  show(0);
  const list = element("div", { role: "tablist" }, ...pages.map(({ tab }) => tab));
  return element("div", { className: "tabs" }, list, ...pages.map(({ panel }) => panel));
}

/** An edge that a drag or the arrow keys move. `move` takes a point in the window. */
function grip(orientation: string, ariaLabel: string, move: (x: number, y: number) => void): HTMLElement {
  const properties = { role: "separator", ariaOrientation: orientation, ariaLabel, tabIndex: 0 };
  const edge = element("div", { ...properties, className: `grip ${orientation}` });
  edge.onpointerdown = ({ pointerId }) => edge.setPointerCapture(pointerId);
  edge.onpointermove = ({ pointerId, clientX, clientY }) => edge.hasPointerCapture(pointerId) && move(clientX, clientY);
  edge.addEventListener("keydown", (event) => {
    if (!event.key.startsWith("Arrow")) return;
    event.preventDefault();
    const step = /Left|Up/.test(event.key) ? -KEY_STEP : KEY_STEP;
    const { x, y, width, height } = edge.getBoundingClientRect();
    move(x + width / 2 + step, y + height / 2 + step);
  });
  return edge;
}
