import type { Viewport } from "@babylonjs/core/Maths/math.viewport.js";
import { RADIANS, wrapDegrees } from "../../../../../core/src/maths/scalars.js";
import { isInView, viewOf } from "../../../camera/view.js";
import { type FeatureHost, wantsMoves } from "../../../host/feature.js";
import { canvasOf, isLocked, listen } from "../canvas.js";
import { type Drag, dragsGround, type InputReceiver, type ScreenPoint, takesPointer } from "../receiver.js";

/**
 * Drags the ground with the mouse or fingers. Returns a function to call each frame, which says where the cursor is and
 * moves the view while the mouse is at its edge.
 */
export function listenToCursor(receiver: InputReceiver, host: FeatureHost): () => void {
  const { system, camera, setting, cleanup } = host;
  const canvas = canvasOf(camera);
  /** The canvas's place at the last event. Asking each frame would make an object, and could force a layout. */
  let box: DOMRect;
  /** The last event of the mouse or a pen, while it is over the view. */
  let mouse: MouseEvent | undefined;
  /** Where the ground is held: by one pointer, or midway between two. */
  let gripX = 0;
  let gripY = 0;
  let isGripped = false;
  /** A grip that has moved is the frame's cursor, even if it has let go since. */
  let hasGripMoved = false;

  const picture = (): Viewport => host.picture ?? viewOf(camera);
  // From the page's pixels to a part of the canvas that goes from -1 to 1.
  const across = (x: number, view: Viewport): number => (2 * ((x - box.left) / box.width - view.x)) / view.width - 1;
  const upward = (y: number, view: Viewport): number =>
    (2 * ((box.bottom - y) / box.height - view.y)) / view.height - 1;
  const pointAt = (x: number, y: number): void => system.setCursor(across(x, picture()), upward(y, picture()));
  const measure = (): boolean => {
    const found = canvas?.getBoundingClientRect();
    if (!found?.width || !found.height) return false;
    box = found;
    return true;
  };

  receiver.pan = (drag: Drag, { clientX, clientY }: ScreenPoint, other?: Drag): boolean => {
    const pans = dragsGround(receiver, drag);
    isGripped = (pans || (!!other && wantsMoves(host))) && measure();
    if (!isGripped) return false;
    hasGripMoved = true;
    gripX = (clientX + (other?.x ?? clientX)) / 2;
    gripY = (clientY + (other?.y ?? clientY)) / 2;
    if (!pans) return false;

    const { width, height } = picture();
    // A midpoint goes half as far as the finger.
    const scale = other ? 1 : 2;
    system.drag((scale * (clientX - drag.x)) / box.width / width, (scale * (drag.y - clientY)) / box.height / height);
    system.look(other ? twist(drag, other, clientX, clientY) : 0, 0, drag.type === "mouse" ? "mouse" : "touch");
    return true;
  };

  const follow = (event: PointerEvent): void => {
    // A wheel's place is cut to whole pixels, and a pointer's is not.
    const isCoarser =
      event.type === "wheel" && mouse && Math.hypot(event.clientX - mouse.clientX, event.clientY - mouse.clientY) < 1.5;
    if (event.pointerType === "touch") return;
    const isOver = event.type !== "pointerleave" && measure() && isInView(camera, event);
    if (!isOver || !isCoarser) mouse = isOver ? event : undefined;
  };
  listen(canvas, ["pointerover", "pointermove", "pointerdown", "pointerup", "pointerleave", "wheel"], follow, cleanup);

  /** -1 or 1 within `edges` of either end of a side that is `length` pixels long. */
  const edge = (place: number, length: number): number =>
    ((1 - Math.abs(place)) * length) / 2 < (setting("edges") ?? 0) ? Math.sign(place) : 0;

  return () => {
    const hasGrip = hasGripMoved || (isGripped &&= receiver.drags.size > 0);
    hasGripMoved = false;
    if (!takesPointer(receiver) || isLocked(camera)) return;
    if (hasGrip) return pointAt(gripX, gripY);
    if (!mouse) return;

    const { clientX, clientY, buttons } = mouse;
    pointAt(clientX, clientY);
    const view = viewOf(camera);
    const right = edge(across(clientX, view), view.width * box.width);
    const forward = edge(upward(clientY, view), view.height * box.height);
    if ((!right && !forward) || buttons || !canvas?.ownerDocument.hasFocus()) return;
    system.look(0, 0, "mouse");
    system.move(right, forward);
  };
}

/** The yaw, in degrees, that turns the ground with a finger which goes to `x` and `y` about another. */
function twist(finger: Drag, other: Drag, x: number, y: number): number {
  const before = Math.atan2(finger.y - other.y, finger.x - other.x);
  return wrapDegrees((before - Math.atan2(y - other.y, x - other.x)) / RADIANS);
}
