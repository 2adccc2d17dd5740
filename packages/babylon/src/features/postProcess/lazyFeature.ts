import type { CameraFeature } from "../../host/feature.js";
import { gradeFeature } from "./gradeFeature.js";

/** For a game that may have no `PostProcess` node: the drawing code is fetched only when a rig first has one. */
export function lazyPostProcessingFeature(): CameraFeature {
  return gradeFeature(() => import("./showGrade.js"));
}
