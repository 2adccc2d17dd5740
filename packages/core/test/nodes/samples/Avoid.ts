import type { NodeSample } from "./sample.js";

export default {
  before: [{ type: "BoomArm", shoulder: [0.5, 0] }],
  after: [{ type: "Occlusion" }],
  plans: true,
  variants: [{ distance: 3, maxSwing: 40, maxLift: 30 }, { keepAim: true }],
} satisfies NodeSample;
