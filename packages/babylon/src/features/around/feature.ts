import { planDetour } from "../../../../core/src/runtime/layers/detour.js";
import { CameraFeature } from "../../host/feature.js";

/** Lets a blend take the path "around". */
export function aroundFeature(): CameraFeature {
  return new CameraFeature("around", ({ system }) => {
    system._pipeline.planDetour = planDetour;
    return {};
  });
}
