import type { NodeSample } from "./sample.js";

const targets = [{ weight: 2, height: 1 }, { target: "enemy", radius: 2 }, { target: "nobody" }];

export default {
  required: { targets },
  before: [{ type: "BoomArm" }],
  variants: [
    { targets, hardZone: [0.7, 0.8], time: 0.2 },
    { targets, fit: "fov", max: 100 },
    { targets, fit: "orthoHeight" },
  ],
} satisfies NodeSample;
