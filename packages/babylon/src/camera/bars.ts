import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import type { Engine } from "@babylonjs/core/Engines/engine.js";
import type { FrameGraphTask } from "@babylonjs/core/FrameGraph/frameGraphTask.js";
import { Viewport } from "@babylonjs/core/Maths/math.viewport.js";
import type { Cleanup } from "../support/cleanup.js";
import { aspectRatioOf, type Picture, viewOf } from "./view.js";

const BLACK = { r: 0, g: 0, b: 0, a: 1 };

/** Narrows a camera's viewport to the picture, inside the one that the game gave it, and paints the rest black. */
export class Bars {
  readonly picture: Picture = new Viewport(0, 0, 1, 1);
  private _size = 0;

  constructor(
    private readonly _camera: Camera,
    isShown: () => boolean,
    cleanup: Cleanup,
  ) {
    const scene = _camera.getScene();
    const drawsCamera = (task: FrameGraphTask & { camera?: Camera }): boolean => task.camera === _camera;
    // A system that has stopped gets no update in which to take them away.
    cleanup.observe(scene.onBeforeRenderTargetsRenderObservable, () => isShown() || this._remove());
    cleanup.observe(scene.onAfterRenderCameraObservable, (camera) => camera === _camera && this._paint());
    cleanup.observe(scene.onAfterRenderObservable, () => scene.frameGraph?.tasks.some(drawsCamera) && this._paint());
    cleanup.add(() => this.set(0));
  }

  /**
   * `size` is the logarithm of the picture's aspect ratio over the view's. Returns how many times as high as the picture
   * the camera's viewport is.
   */
  set(size: number): number {
    const { _camera: camera, picture } = this;
    const scene = camera.getScene();
    const view = (picture.view = viewOf(camera));
    picture.width = view.width * Math.exp(Math.min(size, 0));
    picture.height = view.height * Math.exp(Math.min(-size, 0));
    picture.x = view.x + (view.width - picture.width) / 2;
    picture.y = view.y + (view.height - picture.height) / 2;
    this._size = size;
    // Babylon's screen-space effects go wrong in a viewport. With those, the whole view is drawn, and the bars cover it.
    const isWhole = !size || scene.prePassRenderer || scene.geometryBufferRenderer || scene.frameGraph;
    camera.viewport = isWhole ? view : picture;
    return camera.viewport.height / picture.height;
  }

  private _remove(): void {
    const camera = this._camera;
    if (!this._size) return;
    this.set(0);
    // An orthographic view would be stretched.
    if (camera.orthoTop) camera.orthoLeft = -(camera.orthoRight = camera.orthoTop * aspectRatioOf(camera));
  }

  private _paint(): void {
    if (!this._size) return;
    const { _camera: camera, picture } = this;
    const view = viewOf(camera);
    const engine = camera.getEngine();
    const width = engine.getRenderWidth();
    const height = engine.getRenderHeight();
    // Babylon cuts a viewport's corner and its size to whole pixels, each by itself.
    const left = Math.floor(view.x * width);
    const bottom = Math.floor(view.y * height);
    const right = left + Math.floor(view.width * width);
    const top = bottom + Math.floor(view.height * height);
    const x = Math.floor(picture.x * width);
    const y = Math.floor(picture.y * height);
    // On WebGPU a clear stays inside the viewport of the pass that is open.
    engine.flushFramebuffer();
    this._fill(left, bottom, x, top);
    this._fill(left, bottom, right, y);
    this._fill(x + Math.floor(picture.width * width), bottom, right, top);
    this._fill(left, y + Math.floor(picture.height * height), right, top);
  }

  private _fill(left: number, bottom: number, right: number, top: number): void {
    if (right <= left || top <= bottom) return;
    // WebGPU's engine has these too.
    const engine = this._camera.getEngine() as Engine;
    engine.enableScissor(left, bottom, right - left, top - bottom);
    engine.clear(BLACK, true, false);
    engine.disableScissor();
  }
}
