import type { NodeSample } from "./sample.js";

export default {
  variants: [{ yaw: 30, pitch: "target.speed", roll: 10 }],
  after: [{ type: "Offset", offset: [1, 0, -2], space: "camera" }],
} satisfies NodeSample;
