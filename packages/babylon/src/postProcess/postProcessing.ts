import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import type { Grade } from "../../../core/src/contracts/effects.js";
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
  update(look: Grade): void {
    if (this.isStarted || !look.isUsed) return;
    this.isStarted = true;
    const { camera, cleanup } = this;
    // A server or a test has nothing to draw on.
    if (!camera.getEngine().getRenderingCanvas()) return;
    import("./showLook.js")
      .then(({ showLook }) => cleanup.hasRun || showLook(camera, look, this.isRunning, cleanup))
      .catch((error: unknown) => Logger.Error(`PostProcess could not start: ${error}`));
  }
}
