import { CameraFeature } from "../../host/feature.js";
import { Fading } from "./fading.js";

/** Fades the meshes that are marked for it, and the target when the camera comes close. */
export function fadingFeature(): CameraFeature {
  return new CameraFeature("fading", ({ system, camera, obstacles, isShown, cleanup }) => {
    const fading = new Fading(camera, obstacles, isShown, cleanup);
    return { afterFrame: () => fading.update(system._pipeline) };
  });
}
