import type { NodeSample } from "./sample.js";

export default {
  variants: [
    { yaw: 30, pitch: 20, shoulder: [0.5, 0.2], minLength: 1, maxLength: 8 },
    { minLength: 1, maxLength: 8, lookTime: 0.1, zoomTime: 0.2 },
    { space: "heading", minYaw: -10, maxYaw: 10 },
    { space: "target", input: false, yaw: 40 },
  ],
} satisfies NodeSample;
