import type { NodeSample } from "./sample.js";

export default {
  variants: [
    { offset: [0.5, 1, 0], screen: [0.3, -0.2], time: 0.3 },
    { deadZone: [0.1, 0.1], hardZone: [0.15, 0.3], time: 1 },
    { target: "enemy", distance: 6, deadDepth: 0.5 },
    { target: "nobody" },
  ],
  before: [{ type: "BoomArm", length: 8, pitch: 40 }],
} satisfies NodeSample;
