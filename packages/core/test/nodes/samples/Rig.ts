import type { NodeSample } from "./sample.js";

export default {
  required: { rig: "near" },
  variants: [{ rig: "far" }],
  rigs: {
    near: { nodes: [{ type: "Lag" }, { type: "BoomArm", length: 2 }] },
    far: {
      nodes: [
        { type: "Lag", time: 0.3 },
        { type: "BoomArm", pitch: 40 },
      ],
    },
  },
} satisfies NodeSample;
