import type { CameraFeature } from "../../host/feature.js";
import { gradeFeature } from "./gradeFeature.js";
import { showGrade } from "./showGrade.js";

/** Draws what `PostProcess` nodes ask for. */
export function postProcessingFeature(): CameraFeature {
  // Not `import()`: esbuild splits a bundle for one even in code that it drops, which costs every lean game 2 kB.
  return gradeFeature(async () => ({ showGrade }));
}
