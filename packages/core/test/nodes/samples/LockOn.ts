import type { NodeSample } from "./sample.js";

export default {
  before: [{ type: "BoomArm" }, { type: "Lens", fov: 30 }],
  variants: [
    {},
    { height: 2, radius: 1.5, yaw: 30, pitch: 5, time: 0.4, maxSpeed: 90, bias: 0.3, hardZone: [0.5, 0.6], maxFov: 80 },
  ],
} satisfies NodeSample;
