import type { NodeSample } from "./sample.js";

export default {
  variants: [
    { lead: 0.5, time: 0.3 },
    { lead: [0.1, 0.2, 0.6], space: "heading" },
    { time: 0, maxDistance: 0.5 },
    { target: "nobody" },
  ],
} satisfies NodeSample;
