import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import { CameraFeature } from "../../host/feature.js";
import { listenToDevices } from "./devices.js";
import type { InputReceiver } from "./receiver.js";

export const receivers: WeakMap<Camera, InputReceiver> = /* @__PURE__ */ new WeakMap();

/** Looks and zooms by the mouse, touch, pen and gamepad. */
export function inputFeature(): CameraFeature {
  return new CameraFeature("input", ({ system, scene, camera, controls, input, setting, cleanup }) => {
    const receiver: InputReceiver = {
      camera,
      input,
      setting,
      drags: new Map(),
      isListening: () => system._isRunning && controls.isAttached && input.enabled,
      views: () =>
        (scene.activeCameras?.length ? scene.activeCameras : [scene.activeCamera]).flatMap(
          (view) => (view && receivers.get(view)) ?? [],
        ),
      look: (yaw, pitch, device) => system.look(yaw, pitch, device),
      zoom: (factor) => system.zoom(factor),
    };
    receivers.set(camera, receiver);
    cleanup.add(() => receivers.delete(camera));
    return { beforeFrame: listenToDevices(receiver, cleanup) };
  });
}
