import { CameraFeature } from "../../host/feature.js";
import { Colliders } from "./colliders.js";
import { colliderMakers } from "./feature.js";

/** Lets the `collider` option of obstacles block the camera. It needs `havokFeature()` too. */
export function collidersFeature(): CameraFeature {
  return new CameraFeature("colliders", ({ obstacles }) => {
    colliderMakers.set(obstacles, (havok) => new Colliders(havok, obstacles));
    return {};
  });
}
