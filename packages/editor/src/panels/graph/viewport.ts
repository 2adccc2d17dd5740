import { element } from "../../ui/dom.js";

const MARGIN = 8;
const MIN_SCALE = 0.15;
const MAX_SCALE = 2.5;
const MAX_FITTED_SCALE = 1.5;
/** A press that moves less than this, in pixels, is a click. */
const DRAG_THRESHOLD = 4;
const ZOOM_PER_WHEEL_PIXEL = 0.002;

/** Follows a press once it has become a drag. `onEnd` is told whether it was dropped, rather than cancelled. */
export function trackDrag(
  press: PointerEvent,
  holder: HTMLElement,
  onMove: (dx: number, dy: number) => void,
  onEnd?: (isDropped: boolean) => void,
): void {
  const listeners = new AbortController();
  let isDragging = false;
  const follow = ({ type, pointerId, clientX, clientY }: PointerEvent): void => {
    if (pointerId !== press.pointerId) return;
    const [dx, dy] = [clientX - press.clientX, clientY - press.clientY];
    if (type !== "pointermove") {
      listeners.abort();
      if (isDragging) onEnd?.(type === "pointerup");
    } else if (isDragging || Math.hypot(dx, dy) >= DRAG_THRESHOLD) {
      // The capture also keeps the release from clicking what was pressed.
      if (!isDragging) holder.setPointerCapture(pointerId);
      isDragging = true;
      onMove(dx, dy);
    }
  };
  for (const type of ["pointermove", "pointerup", "pointercancel"] as const) {
    // Captured, since a docked editor lets none of its pointer events bubble out.
    addEventListener(type, follow, { capture: true, signal: listeners.signal });
  }
}

/** Pans and zooms its content, and keeps it fitted until the user does either. */
export class Viewport {
  readonly content: HTMLElement = element("div", { className: "graph-content" });
  readonly element: HTMLElement = element("div", { className: "graph-viewport", tabIndex: -1 }, this.content);
  scale = 1;
  private x = 0;
  private y = 0;
  private isFitted = true;

  constructor() {
    const { element: frame } = this;
    frame.addEventListener("pointerdown", (press) => {
      if (!press.isPrimary || press.button > 1) return;
      const { x, y } = this;
      trackDrag(press, frame, (dx, dy) => this.place(x + dx, y + dy, this.scale));
    });
    const onWheel = (event: WheelEvent): void => {
      event.preventDefault();
      const { left, top } = frame.getBoundingClientRect();
      this.zoom(Math.exp(-event.deltaY * ZOOM_PER_WHEEL_PIXEL), event.clientX - left, event.clientY - top);
    };
    frame.addEventListener("wheel", onWheel, { passive: false });
    frame.addEventListener("focusin", ({ target }) => {
      if (target !== frame && (target as Element).matches(":focus-visible")) this.reveal(target as Element);
    });
  }

  /** Zooms about a point of the frame. */
  zoom(factor: number, x: number = this.element.clientWidth / 2, y: number = this.element.clientHeight / 2): void {
    const ratio = Math.min(Math.max(this.scale * factor, MIN_SCALE), MAX_SCALE) / this.scale;
    this.place(x + (this.x - x) * ratio, y + (this.y - y) * ratio, this.scale * ratio);
  }

  fit(): void {
    const { clientWidth, clientHeight } = this.element;
    const { offsetWidth: width, offsetHeight: height } = this.content;
    if (width === 0) return;
    const room = Math.min((clientWidth - 2 * MARGIN) / width, (clientHeight - 2 * MARGIN) / height);
    const scale = Math.min(Math.max(room, MIN_SCALE), MAX_FITTED_SCALE);
    this.place((clientWidth - width * scale) / 2, (clientHeight - height * scale) / 2, scale);
    this.isFitted = true;
  }

  /** After the frame or the content has changed size. */
  refit(): void {
    if (this.isFitted) this.fit();
  }

  /** Pans as little as brings a part into view. */
  reveal(part: Element): void {
    const [inner, outer] = [part.getBoundingClientRect(), this.element.getBoundingClientRect()];
    const shift = (before: number, after: number): number =>
      before > 0 ? before + MARGIN : after < 0 ? after - MARGIN : 0;
    const dx = shift(outer.left - inner.left, outer.right - inner.right);
    const dy = shift(outer.top - inner.top, outer.bottom - inner.bottom);
    if (dx || dy) this.place(this.x + dx, this.y + dy, this.scale);
  }

  private place(x: number, y: number, scale: number): void {
    Object.assign(this, { x, y, scale, isFitted: false });
    this.content.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px) scale(${scale})`;
  }
}
