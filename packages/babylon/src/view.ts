import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import type { IPointerEvent } from "@babylonjs/core/Events/deviceInputEvents.js";
import { Viewport } from "@babylonjs/core/Maths/math.viewport.js";
import type { Cleanup } from "./cleanup.js";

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

/** Makes a camera the scene's active one, beneath any views that are there already. */
export function showFullView(camera: Camera, cleanup: Cleanup): void {
  const scene = camera.getScene();
  activate(camera, cleanup);
  if (scene.activeCameras?.length) {
    scene.activeCameras.unshift(camera);
    cleanup.add(() => leaveActiveCameras(camera));
  }
}

/** Adds a camera to the scene's views. `beneath` is a full view that must go on being drawn, as under a minimap. */
export function showInViewport(camera: Camera, area: Rectangle, beneath: Camera | undefined, cleanup: Cleanup): void {
  const scene = camera.getScene();
  cleanup.override(camera, { viewport: new Viewport(area.x, area.y, area.width, area.height) });
  const views = (scene.activeCameras ??= []);
  if (views.includes(camera)) return;

  if (beneath && beneath !== camera && views.length === 0) {
    views.push(beneath);
    cleanup.add(() => scene.activeCameras?.length === 1 && leaveActiveCameras(beneath));
  } else if (views.length === 0) {
    activate(camera, cleanup);
  }
  scene.activeCameras.push(camera);
  cleanup.add(() => leaveActiveCameras(camera));
}

function activate(camera: Camera, cleanup: Cleanup): void {
  const scene = camera.getScene();
  const previous = scene.activeCamera;
  scene.activeCamera = camera;
  cleanup.add(() => {
    // Drawing several views leaves any of them as the active camera.
    const isOurs = scene.activeCamera === camera || scene.activeCameras?.length;
    if (isOurs && previous && !previous.isDisposed()) scene.activeCamera = previous;
  });
}

function leaveActiveCameras(camera: Camera): void {
  const views = camera.getScene().activeCameras;
  if (views?.includes(camera)) views.splice(views.indexOf(camera), 1);
}
