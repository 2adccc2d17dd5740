import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import type { Grade } from "../../../../core/src/contracts/effects.js";
import type { Cleanup } from "../../support/cleanup.js";

/** Shows a pose's grade on a camera. The drawing code is fetched only when a rig first has a grade. */
export class PostProcessing {
  private isStarted = false;

  constructor(
    private readonly camera: Camera,
    private readonly isRunning: () => boolean,
    private readonly cleanup: Cleanup,
  ) {}

  /** `grade` must be the same object on every frame. */
  update(grade: Grade): void {
    if (this.isStarted || !grade.isUsed) return;
    this.isStarted = true;
    const { camera, cleanup } = this;
    // A server or a test has nothing to draw on.
    if (!camera.getEngine().getRenderingCanvas()) return;
    import("./showGrade.js")
      .then(({ showGrade }) => cleanup.hasRun || showGrade(camera, grade, this.isRunning, cleanup))
      .catch((error: unknown) => Logger.Error(`PostProcess could not start: ${error}`));
  }
}
