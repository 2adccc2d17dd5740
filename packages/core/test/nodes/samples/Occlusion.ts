import type { NodeSample } from "./sample.js";

export default {
  before: [{ type: "BoomArm", shoulder: [0.5, 0] }],
  variants: [{ radius: 0.4, recoveryTime: 0.5 }],
} satisfies NodeSample;
