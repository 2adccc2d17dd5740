import { Logger } from "@babylonjs/core/Misc/logger.js";
import { CameraFeature } from "../../host/feature.js";
import type { showGrade } from "./showGrade.js";

/** Draws the colour grade of `PostProcess` nodes. `load` gives the drawing code, and is called when a rig first has one. */
export function gradeFeature(load: () => Promise<{ showGrade: typeof showGrade }>): CameraFeature {
  return new CameraFeature("postProcessing", ({ system, camera, isShown, cleanup }) => {
    const { grade } = system._pipeline.pose._effects;
    let isStarted = false;
    const start = (): void => {
      isStarted = true;
      // A server or a test has nothing to draw on.
      if (!camera.getEngine().getRenderingCanvas()) return;
      load()
        .then(({ showGrade }) => cleanup.hasRun || showGrade(camera, grade, isShown, cleanup))
        .catch((error: unknown) => Logger.Error(`PostProcess could not start: ${error}`));
    };
    return {
      afterFrame() {
        if (!isStarted && grade.isUsed) start();
      },
    };
  });
}
