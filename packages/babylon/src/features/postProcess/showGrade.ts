import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import type { Grade } from "../../../../core/src/contracts/effects.js";
import type { Cleanup } from "../../support/cleanup.js";
import { hasInternals } from "../../support/internals.js";
import { GradeEffect } from "./gradeEffect.js";
import { GradePass } from "./gradePass.js";
import { GraphGrade } from "./graphGrade.js";

/** Draws a grade whenever it would change the picture: in the camera's post-processes, or after the scene's frame graph. */
export function showGrade(camera: Camera, grade: Grade, isRunning: () => boolean, cleanup: Cleanup): void {
  const isSupported = hasInternals("PostProcess", {
    "Camera._postProcesses": camera._postProcesses,
    "Camera._getFirstPostProcess": camera._getFirstPostProcess,
    "Camera._cascadePostProcessesToRigCams": camera["_cascadePostProcessesToRigCams"],
  });
  if (!isSupported) return;

  const scene = camera.getScene();
  const effect = new GradeEffect(camera, grade);
  const pass = new GradePass(camera, effect);
  const graph = new GraphGrade(camera, effect);
  const refresh = (): void => {
    try {
      const isShown = isRunning() && effect.isVisible();
      const hasGraph = !!scene.frameGraph;
      pass.show(isShown && !hasGraph);
      const isDrawn = graph.show(isShown && hasGraph) || (isShown && !hasGraph);
      effect.depth.drawAmong(isDrawn && effect.isBlurred() ? (hasGraph ? scene : camera).customRenderTargets : null);
    } catch (error) {
      effect.fail(error);
    }
  };
  // Each comes after the system's update and before the camera's render targets. A frame graph never fires the first.
  cleanup.observe(scene.onBeforeCameraRenderObservable, refresh);
  cleanup.observe(scene.onBeforeRenderTargetsRenderObservable, () => scene.frameGraph && refresh());
  cleanup.add(() => {
    pass.show(false);
    pass.dispose();
    graph.dispose();
    effect.dispose();
  });
}
