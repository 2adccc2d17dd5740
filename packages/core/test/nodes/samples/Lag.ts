import type { NodeSample } from "./sample.js";

export default {
  variants: [
    { rotationTime: 0.3, tumble: true },
    { time: 0.2, rotationTime: 0.3 },
    { time: [0.1, 0.2, 0.3] },
    { time: 0.2, spring: true },
    { time: 0.5, maxDistance: 0.5 },
  ],
  after: [{ type: "Offset", offset: [0, 0, -2], space: "camera" }],
} satisfies NodeSample;
