import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import type { Extras } from "../../../core/src/rig/extras.js";
import { Look } from "../../../core/src/rig/look.js";
import type { Cleanup } from "../cleanup.js";

/** Shows a pose's look on a camera. The drawing code is fetched only when a rig first has a look. */
export class PostProcessing {
  private isStarted = false;

  constructor(
    private readonly camera: Camera,
    private readonly isRunning: () => boolean,
    private readonly cleanup: Cleanup,
  ) {}

  /** `look` must be the same object on every frame. */
  update(look: Extras): void {
    if (this.isStarted || look.get(Look.isUsed) === 0) return;
    this.isStarted = true;
    const { camera, cleanup } = this;
    // A server or a test has nothing to draw on.
    if (!camera.getEngine().getRenderingCanvas()) return;
    import("./showLook.js")
      .then(({ showLook }) => cleanup.hasRun || showLook(camera, look, this.isRunning, cleanup))
      .catch((error: unknown) => Logger.Error(`PostProcess could not start: ${error}`));
  }
}
