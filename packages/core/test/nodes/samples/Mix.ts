import type { NodeSample } from "./sample.js";

export default {
  required: { value: 0.5, rigs: [{ rig: "near" }, { rig: "far" }] },
  variants: [
    { value: 3, rigs: [{ rig: "near" }, { rig: "far", at: 10 }] },
    { value: 0.7, rigs: [{ rig: "near" }, { rig: "far" }], path: "straight" },
  ],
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
