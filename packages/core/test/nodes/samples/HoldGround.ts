import type { NodeSample } from "./sample.js";

export default {
  variants: [{}, { time: 0.2, grounded: true }, { maxDistance: 0.4, grounded: false }],
  before: [{ type: "BoomArm" }],
} satisfies NodeSample;
