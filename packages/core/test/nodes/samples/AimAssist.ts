import type { NodeSample } from "./sample.js";

// The suite looks with the mouse, which gets no help. aimAssist.test.ts puts a stick through the same trials.
const targets = [{ target: "enemy", radius: 3, height: 0.2 }, { target: "nobody" }];

export default {
  required: { targets },
  before: [{ type: "BoomArm", shoulder: [0.5, 0] }],
  variants: [{ targets, slowdown: 0.6, pull: 0.8, minSpeed: 1 }],
} satisfies NodeSample;
