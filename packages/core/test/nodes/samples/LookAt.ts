import type { NodeSample } from "./sample.js";

export default {
  variants: [
    { target: "enemy", offset: [0.5, 1, 0], screen: [0.3, -0.2], time: 0.3 },
    { target: "enemy", deadZone: [0.1, 0.1], hardZone: [0.15, 0.3], time: 1 },
    { offset: [0, 1, 0], time: 0 },
    { target: "nobody" },
  ],
  before: [{ type: "Offset", offset: [1, 2, -4] }],
} satisfies NodeSample;
