import type { Scene } from "@babylonjs/core/scene.js";
import type { Cleanup } from "./cleanup.js";

/** Calls `update` once a frame, after animations, physics and every `onBeforeRender` observer, and before any drawing. */
export function onEachFrame(scene: Scene, update: (dt: number) => void, cleanup: Cleanup): void {
  let lastFrame = -1;
  // This fires before the first camera, and again for each camera.
  cleanup.observe(scene.onBeforeRenderTargetsRenderObservable, () => {
    if (scene.getFrameId() === lastFrame) return;
    lastFrame = scene.getFrameId();
    const milliseconds = scene.getEngine().getDeltaTime();
    update(milliseconds > 0 ? milliseconds / 1000 : 0);
  });
}
