import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Cleanup } from "../support/cleanup.js";
import { mainViewOf } from "./view.js";

/** In milliseconds: what Babylon steps by under `useConstantAnimationDeltaTime`. */
const CONSTANT_STEP = 16;

/** Hands out each frame's time once, however often the scene is drawn in it. */
class FrameClock {
  private _hasBegunAny = false;
  private _isInFrame = false;
  private _isSpent = false;
  private _lastRead = NaN;

  constructor(
    private readonly _scene: Scene,
    cleanup: Cleanup,
  ) {
    const engine = _scene.getEngine();
    cleanup.observe(engine.onBeginFrameObservable, () => {
      this._hasBegunAny = this._isInFrame = true;
      this._isSpent = false;
    });
    cleanup.observe(engine.onEndFrameObservable, () => (this._isInFrame = false));
  }

  /** In seconds. */
  take(): number {
    const engine = this._scene.getEngine();
    // A drawing between two frames of a running loop, as for a screenshot, belongs to the first.
    if (this._isSpent && (this._isInFrame || engine.activeRenderLoops.length > 0)) return 0;
    this._isSpent = this._hasBegunAny;
    const milliseconds = engine.getDeltaTime() || this._measure();
    return milliseconds > 0 ? milliseconds / 1000 : 0;
  }

  /** Only `beginFrame` makes Babylon measure time, and a game with a loop of its own may never call it. */
  private _measure(): number {
    const isGamesOwn = this._scene.getEngine().getDeltaTime !== AbstractEngine.prototype.getDeltaTime;
    if (this._hasBegunAny || isGamesOwn) return 0;
    const before = this._lastRead;
    this._lastRead = performance.now();
    return this._scene.useConstantAnimationDeltaTime ? CONSTANT_STEP : this._lastRead - before;
  }
}

/** Calls `update` once a frame, after animations, physics and every `onBeforeRender` observer, and before any drawing. */
export function onEachFrame(camera: Camera, update: (dt: number) => void, cleanup: Cleanup): void {
  const scene = camera.getScene();
  const engine = scene.getEngine();
  const clock = new FrameClock(scene, cleanup);
  let lastDrawing = -1;
  let lastFrame = -1;
  // This fires before the first camera, and again for each camera.
  cleanup.observe(scene.onBeforeRenderTargetsRenderObservable, () => {
    if (scene.getFrameId() === lastDrawing) return;
    lastDrawing = scene.getFrameId();
    // With `registerView`, Babylon draws the whole scene once for each canvas.
    const { activeView } = engine;
    if (activeView && (engine.frameId === lastFrame || activeView !== (mainViewOf(camera) ?? activeView))) return;
    lastFrame = engine.frameId;
    update(clock.take());
  });
}
