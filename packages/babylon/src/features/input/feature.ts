import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import { CameraFeature } from "../../host/feature.js";
import { listenToDevices } from "./devices.js";
import type { InputReceiver } from "./receiver.js";

const receivers = /* @__PURE__ */ new WeakMap<Camera, InputReceiver>();

/** Looks and zooms by the mouse, touch, pen and gamepad. */
export function inputFeature(): CameraFeature {
  return new CameraFeature("input", ({ system, scene, camera, controls, input, cleanup }) => {
    const receiver: InputReceiver = {
      camera,
      input,
      isListening: () => system._isRunning && controls.isAttached && input.enabled,
      views: () =>
        (scene.activeCameras?.length ? scene.activeCameras : [scene.activeCamera]).flatMap(
          (view) => (view && receivers.get(view)) ?? [],
        ),
      look: (yaw, pitch) => system.look(yaw, pitch),
      zoom: (factor) => system.zoom(factor),
    };
    receivers.set(camera, receiver);
    cleanup.add(() => receivers.delete(camera));
    return { beforeFrame: listenToDevices(receiver, cleanup) };
  });
}
