import type { Viewport } from "@babylonjs/core/Maths/math.viewport.js";
import type { Cleanup } from "../../babylon/src/support/cleanup.js";
import { element, freshSheet, type Sheet } from "./dom.js";
import { STYLE } from "./style.js";

/** A box over one viewport of the canvas, in a shadow root of its own. */
export class Overlay {
  readonly surface: HTMLCanvasElement = element("canvas", "surface");
  readonly frame: HTMLElement = element("div", "frame", this.surface);
  private readonly host = document.createElement("camera-debugger");
  private left = 0;
  private top = 0;

  constructor(
    private readonly canvas: HTMLElement,
    cleanup: Cleanup,
  ) {
    const root = this.host.attachShadow({ mode: "open" });
    // Unlike a style element, this passes a content security policy.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    root.adoptedStyleSheets = [sheet];
    root.append(this.frame);
    this.surface.part.add("drawing");
    // The game's canvas keeps the keyboard.
    this.frame.addEventListener("mousedown", (event) => event.preventDefault());
    cleanup.add(() => this.host.remove());
  }

  /** Moves over the viewport, and clears the drawing. */
  follow({ x, y, width, height }: Viewport): Sheet {
    const { canvas, frame, host } = this;
    // As the canvas's sibling it scrolls and hides with it, and lies under the game's own interface.
    if (host.parentNode !== canvas.parentNode) canvas.after(host);
    const { clientWidth, clientHeight, clientLeft, clientTop, offsetWidth } = canvas;
    this.place({
      left: this.left,
      top: this.top,
      width: width * clientWidth,
      height: height * clientHeight,
    });
    frame.style.zIndex = getComputedStyle(canvas).zIndex;

    // Moving by the error works whichever ancestor the frame is placed against.
    if (offsetWidth > 0) {
      const goal = canvas.getBoundingClientRect();
      const now = frame.getBoundingClientRect();
      const scale = goal.width / offsetWidth || 1;
      this.left += Math.round((goal.left - now.left) / scale + clientLeft + x * clientWidth - 0.01);
      this.top += Math.round((goal.top - now.top) / scale + clientTop + (1 - y - height) * clientHeight - 0.01);
      this.place({ left: this.left, top: this.top });
    }
    return freshSheet(this.surface);
  }

  private place(sizes: Record<string, number>): void {
    for (const [name, pixels] of Object.entries(sizes)) this.frame.style.setProperty(name, `${pixels}px`);
  }
}
