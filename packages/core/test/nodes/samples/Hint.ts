import type { NodeSample } from "./sample.js";

// A yaw or a point in the scene does not ride on a carrier, so hint.test.ts tries those.
export default {
  before: [{ type: "BoomArm" }],
  variants: [
    { target: "enemy", height: 2, yaw: -10, pitch: 10, time: 0.3, delay: 0 },
    { pitch: 40, length: 3, time: 0.3, delay: 0 },
    { weight: "0.5 + sin(target.heading) / 2", length: 6 },
  ],
} satisfies NodeSample;
