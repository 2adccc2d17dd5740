import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Cleanup } from "../support/cleanup.js";
import { outsideSession } from "./headset.js";

const byScene = /* @__PURE__ */ new WeakMap<Scene, SceneViews>();

function remove(list: Camera[] | null, camera: Camera | undefined): void {
  const index = camera && list ? list.indexOf(camera) : -1;
  if (index >= 0) list?.splice(index, 1);
}

/** Says which cameras a scene draws, for all its camera systems, as they may come and go in any order. */
export class SceneViews {
  /** The cameras that have had the whole canvas, ours and the game's. The last has it now. */
  private readonly _fullViews: Camera[] = [];
  private readonly _viewports: Camera[] = [];
  /** The full view that was put in `activeCameras`, to be drawn beneath the others. */
  private _beneath: Camera | undefined;

  private constructor(
    private readonly _scene: Scene,
    private readonly _isDriven: (camera: Camera) => unknown,
  ) {}

  static of(scene: Scene, isDriven: (camera: Camera) => unknown): SceneViews {
    const views = byScene.get(scene) ?? new SceneViews(scene, isDriven);
    byScene.set(scene, views);
    return views;
  }

  /**
   * A full view becomes the active camera, in place of any other and beneath any viewports. One in a viewport joins
   * `activeCameras`, and a full view that a system drives goes on being drawn, as under a minimap.
   */
  show(camera: Camera, isInViewport: boolean, cleanup: Cleanup): void {
    const scene = this._scene;
    const list = isInViewport ? this._viewports : this._fullViews;
    outsideSession(scene, () => {
      if (cleanup.hasRun || scene.activeCameras?.includes(camera)) return;
      this._noteActive();
      list.push(camera);
      if (isInViewport) (scene.activeCameras ??= []).push(camera);
      this._arrange(true);
      cleanup.add(() => outsideSession(scene, () => this._leave(list, camera)));
    });
  }

  private _noteActive(): void {
    const { activeCamera, activeCameras } = this._scene;
    // Drawing several views leaves any of them as the active camera.
    if (!activeCamera || activeCameras?.length) return;
    remove(this._fullViews, activeCamera);
    this._fullViews.push(activeCamera);
  }

  private _leave(list: Camera[], camera: Camera): void {
    const { activeCamera, activeCameras } = this._scene;
    // If the game has made another camera the active one meanwhile, that stays.
    const mayActivate = activeCamera === camera || !!activeCameras?.length;
    remove(list, camera);
    remove(activeCameras, camera);
    this._arrange(mayActivate);
  }

  private _arrange(mayActivate: boolean): void {
    const { _scene: scene, _fullViews: fullViews, _beneath: wasBeneath } = this;
    for (const camera of fullViews.filter((view) => view.isDisposed())) remove(fullViews, camera);
    const full = fullViews.at(-1);
    const drawn = scene.activeCameras;
    remove(drawn, wasBeneath);
    const isBeneath = full && drawn?.length && !drawn.includes(full) && (full === wasBeneath || this._isDriven(full));
    this._beneath = isBeneath ? full : undefined;
    if (isBeneath) drawn.unshift(full);
    const active = this._beneath ?? this._viewports[0] ?? full;
    if (mayActivate && active) scene.activeCamera = active;
  }
}
