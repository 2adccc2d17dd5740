import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import type { Engine } from "@babylonjs/core/Engines/engine.js";
import type { FrameGraphTask } from "@babylonjs/core/FrameGraph/frameGraphTask.js";
import type { Viewport } from "@babylonjs/core/Maths/math.viewport.js";
import type { Cleanup } from "../support/cleanup.js";
import { aspectRatioOf, type Picture, viewOf } from "./view.js";

/** `size` is the logarithm of the picture's aspect ratio over the view's. Returns the picture's part of the canvas. */
export type SetBars = (size: number) => Viewport;

const BLACK = { r: 0, g: 0, b: 0, a: 1 };

/** Narrows a camera's viewport to the picture, inside the one that the game gave it, and paints the rest black. */
export function createBars(camera: Camera, isShown: () => boolean, cleanup: Cleanup): SetBars {
  const scene = camera.getScene();
  // WebGPU's engine has scissors too.
  const engine = camera.getEngine() as Engine;
  const picture: Picture = camera.viewport.clone();
  let view: Viewport;
  let shownSize = 0;

  const set: SetBars = (size) => {
    shownSize = size;
    view = picture.view = viewOf(camera);
    picture.width = view.width * Math.exp(Math.min(size, 0));
    picture.height = view.height * Math.exp(Math.min(-size, 0));
    picture.x = view.x + (view.width - picture.width) / 2;
    picture.y = view.y + (view.height - picture.height) / 2;
    // Babylon's screen-space effects go wrong in a viewport. With those, the whole view is drawn, and the bars cover it.
    const isWhole = !size || scene.prePassRenderer || scene.geometryBufferRenderer || scene.frameGraph;
    camera.viewport = isWhole ? view : picture;
    return picture;
  };

  const fill = (left: number, bottom: number, right: number, top: number): void => {
    if (right <= left || top <= bottom) return;
    engine.enableScissor(left, bottom, right - left, top - bottom);
    engine.clear(BLACK, true, false);
    engine.disableScissor();
  };

  const paintAfter = (drawn: Camera): void => {
    if (!shownSize || drawn !== camera) return;
    const width = engine.getRenderWidth();
    const height = engine.getRenderHeight();
    // Babylon cuts a viewport's corner and its size to whole pixels, each by itself.
    const left = Math.floor(view.x * width);
    const bottom = Math.floor(view.y * height);
    const x = Math.floor(picture.x * width);
    const y = Math.floor(picture.y * height);
    const right = left + Math.floor(view.width * width);
    const top = bottom + Math.floor(view.height * height);
    // On WebGPU a clear stays inside the viewport of the pass that is open.
    engine.flushFramebuffer();
    fill(left, bottom, x, top);
    fill(left, bottom, right, y);
    fill(x + Math.floor(picture.width * width), bottom, right, top);
    fill(left, y + Math.floor(picture.height * height), right, top);
  };

  const drawsCamera = (task: FrameGraphTask & { camera?: Camera }): boolean => task.camera === camera;
  cleanup.observe(scene.onAfterRenderCameraObservable, paintAfter);
  cleanup.observe(scene.onAfterRenderObservable, () => scene.frameGraph?.tasks.some(drawsCamera) && paintAfter(camera));
  // A system that has stopped gets no update in which to take them away.
  cleanup.observe(scene.onBeforeRenderTargetsRenderObservable, () => {
    if (!shownSize || isShown()) return;
    set(0);
    // An orthographic view would be stretched.
    if (camera.orthoTop) camera.orthoLeft = -(camera.orthoRight = camera.orthoTop * aspectRatioOf(camera));
  });
  cleanup.add(() => set(0));
  return set;
}
