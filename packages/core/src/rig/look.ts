import { Extra } from "./extras.js";

/** Where the look of the picture stands among a pose's extras. Each number is 0 when neutral, and blends linearly. */
export const Look = {
  /** Above 0 while any `PostProcess` node has weight, even a neutral one. */
  isUsed: Extra.postProcess,
  exposure: Extra.postProcess + 1,
  /** The factor, less 1. */
  contrast: Extra.postProcess + 2,
  vignette: Extra.postProcess + 3,
  /** Red, green and blue, times the vignette. */
  tint: Extra.postProcess + 4,
  blur: Extra.postProcess + 7,
  /** The distance times the blur, so that a rig with no blur does not pull the focus. */
  focus: Extra.postProcess + 8,
} as const;
