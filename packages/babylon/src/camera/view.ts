import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import type { EngineView } from "@babylonjs/core/Engines/AbstractEngine/abstractEngine.views.js";
import type { IPointerEvent } from "@babylonjs/core/Events/deviceInputEvents.js";
import type { Viewport } from "@babylonjs/core/Maths/math.viewport.js";

type Rectangle = Pick<Viewport, "x" | "y" | "width" | "height">;

/** The viewport of a camera that has bars. `view` is the one that the game gave it. */
export type Picture = Viewport & { view?: Viewport };

const size = { width: 0.5, height: 0.5 };

/** Of the canvases that `registerView` shows a camera in, the one that takes input, or else the first. */
export function mainViewOf(camera: Camera): EngineView | undefined {
  const { views, inputElement } = camera.getEngine();
  let main: EngineView | undefined;
  for (let index = 0; views && index < views.length; index++) {
    const { enabled, camera: shown, target } = views[index];
    const isShown = enabled && (Array.isArray(shown) ? shown.includes(camera) : (shown ?? camera) === camera);
    if (isShown && (!main || target === inputElement)) main = views[index];
  }
  return main;
}

/** A camera's part of the canvas, with any bars. */
export function viewOf(camera: Camera): Viewport {
  return (camera.viewport as Picture).view ?? camera.viewport;
}

/** The size in pixels of what a camera draws in. It is good until the next call. */
export function sizeOf(camera: Camera, viewport: Rectangle = camera.viewport): Pick<Rectangle, "width" | "height"> {
  const engine = camera.getEngine();
  const texture = camera.outputRenderTarget;
  const canvas = engine.views ? mainViewOf(camera)?.target : undefined;
  size.width = viewport.width * (texture ? texture.getRenderWidth() : (canvas?.width ?? engine.getRenderWidth(true)));
  size.height =
    viewport.height * (texture ? texture.getRenderHeight() : (canvas?.height ?? engine.getRenderHeight(true)));
  return size;
}

/** The view's width over its height. Unlike `engine.getAspectRatio`, it makes no object and survives a hidden canvas. */
export function aspectRatioOf(camera: Camera, viewport?: Rectangle): number {
  const { width, height } = sizeOf(camera, viewport);
  return width > 0 && height > 0 ? width / height : 1;
}

/** Whether a pointer is over the camera's part of the canvas. Of two views that touch, only one has the border. */
export function isInView(camera: Camera, event: Pick<IPointerEvent, "clientX" | "clientY">): boolean {
  const engine = camera.getEngine();
  const canvas = engine.getInputElementClientRect();
  const { x, y, width, height } = viewOf(camera);
  const fromLeft = (event.clientX - (canvas?.left ?? 0)) / (canvas?.width ?? engine.getRenderWidth(true));
  const fromBottom = 1 - (event.clientY - (canvas?.top ?? 0)) / (canvas?.height ?? engine.getRenderHeight(true));
  return fromLeft >= x && fromLeft < x + width && fromBottom > y && fromBottom <= y + height;
}
