import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import type { IPointerEvent } from "@babylonjs/core/Events/deviceInputEvents.js";
import type { Viewport } from "@babylonjs/core/Maths/math.viewport.js";

type Rectangle = Pick<Viewport, "x" | "y" | "width" | "height">;

/** The view's width over its height. Unlike `engine.getAspectRatio`, it makes no object and survives a hidden canvas. */
export function aspectRatioOf(camera: Camera, viewport: Rectangle = camera.viewport): number {
  const engine = camera.getEngine();
  const texture = camera.outputRenderTarget;
  const width = viewport.width * (texture ? texture.getRenderWidth() : engine.getRenderWidth(true));
  const height = viewport.height * (texture ? texture.getRenderHeight() : engine.getRenderHeight(true));
  return width > 0 && height > 0 ? width / height : 1;
}

/** Whether a pointer is over the camera's part of the canvas. Of two views that touch, only one has the border. */
export function isInView(camera: Camera, event: Pick<IPointerEvent, "clientX" | "clientY">): boolean {
  const engine = camera.getEngine();
  const canvas = engine.getInputElementClientRect();
  const { x, y, width, height } = camera.viewport;
  const fromLeft = (event.clientX - (canvas?.left ?? 0)) / (canvas?.width ?? engine.getRenderWidth(true));
  const fromBottom = 1 - (event.clientY - (canvas?.top ?? 0)) / (canvas?.height ?? engine.getRenderHeight(true));
  return fromLeft >= x && fromLeft < x + width && fromBottom > y && fromBottom <= y + height;
}
