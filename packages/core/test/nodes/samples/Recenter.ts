import type { NodeSample } from "./sample.js";

// A cut keeps the arm's angles, so a rig that has swung is not as a fresh one. These delays outlast the suite's cut.
export default {
  before: [{ type: "BoomArm" }],
  variants: [
    { toward: "rest", delay: 0 },
    { delay: 1.51, time: 0.3, pitch: 5 },
    { delay: 1.51, time: 0.3, toward: "travel", yaw: 10, minSpeed: 1, maxAngle: 120 },
  ],
} satisfies NodeSample;
