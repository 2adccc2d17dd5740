import type { NodeSample } from "./sample.js";

const pair = { first: { offset: [0.1, 0.2, 0], screen: [-0.3, 0] }, second: { target: "enemy", screen: [0.3, 0.2] } };

export default {
  before: [{ type: "BoomArm", input: false }],
  variants: [pair, { ...pair, angle: 150, side: -1 }, { ...pair, angle: 90, side: 0, level: 1 }],
  plans: true,
} satisfies NodeSample;
