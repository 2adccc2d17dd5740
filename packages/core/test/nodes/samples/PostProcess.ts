import type { NodeSample } from "./sample.js";

export default {
  variants: [
    { exposure: 1, contrast: 1.2, vignette: 0.5, vignetteColor: [1, 0, 0] },
    { fade: 0.5, fadeColor: [1, 0.5, 0] },
    { blur: 1, focusDistance: 5 },
    { blur: 0.5, target: "enemy", offset: [0.2, 1.5, 0] },
  ],
  before: [{ type: "BoomArm" }],
} satisfies NodeSample;
